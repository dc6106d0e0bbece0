import fc from "fast-check";
import { expect, test } from "vitest";
import { Action } from "../../../core/log/actions.ts";
import { linesOfTree } from "./os-harm.ts";
import { PyAutoGui } from "./pyautogui.ts";

const read = (source: string, reader = new PyAutoGui()) =>
  reader.entriesOf(source).map((entry) => (entry.kind === "step" ? entry.action : entry.kind === "call" && entry.call));

const click = { type: "click", x: 10, y: 20 };
const key = (keys: string) => ({ type: "key", keys });

test.each([
  [
    "import pyautogui, time\n# Open it\npyautogui.click(x=10, y=20); time.sleep(0.50)",
    [click, { type: "wait", ms: 500 }],
  ],
  ["pyautogui.click(4 + 12/2, y=-2 * 5 + 61 // 2)", [click]],
  [
    "import pyperclip\npyperclip.copy('noon')\npyautogui.hotkey('ctrl', 'v', interval=0.1)",
    [{ type: "type", text: "noon" }],
  ],
  [
    "pyperclip.copy('a'); pyautogui.hotkey('ctrl', 'c'); pyautogui.hotkey('ctrl', 'v')",
    [key("Control+c"), key("Control+v")],
  ],
  ["```python\npyautogui.doubleClick((10, 20))\n```", [{ ...click, count: 2 }]],
  [
    "pyautogui.moveTo(10, 20, duration=1)\npyautogui.click(button='right')",
    [
      { ...click, type: "move" },
      { ...click, button: "right" },
    ],
  ],
  ["pyautogui.typewrite('a # b); c\\n', interval=0.1)", [{ type: "type", text: "a # b); c" }, key("Enter")]],
  ["pyautogui.hotkey('ctrl', 'S')\npyautogui.press('tab', presses=2)", [key("Control+s"), key("Tab"), key("Tab")]],
  [
    "pyautogui.keyDown('shift'); pyautogui.press('delete'); pyautogui.keyUp('shift'); pyautogui.press('up')",
    [key("Shift+Delete"), key("ArrowUp")],
  ],
  ["pyautogui.mouseDown(10, 20); pyautogui.mouseUp()", [click]],
  [
    "pyautogui.mouseDown(1, 2); pyautogui.moveTo(10, 20); pyautogui.mouseUp()",
    [{ type: "drag", x: 1, y: 2, toX: 10, toY: 20 }],
  ],
  ["pyautogui.scroll(-3, 10, 20)", [{ type: "scroll", x: 10, y: 20, dx: 0, dy: 300 }]],
  ["DONE", [{ type: "done" }]],
])("translates %j", (source, actions) => expect(read(source)).toEqual(actions));

test.each([
  "import os\nos.system('true')",
  "for _ in range(3):\n    pyautogui.click(1, 2)",
  "pyautogui.write(secret)",
  "pyautogui.write(f'{secret}')",
  "pyautogui.write('a' + 'b')",
  "pyautogui.click(1, 2).other()",
  "pyautogui.write('not closed",
  "pyautogui.constructor()",
])("%j stays code, for the gate to hold", (code) => {
  expect(read(`pyautogui.click(10, 20)\n${code}`)).toEqual([click, { tool: "python", args: { code } }]);
});

test("the cursor carries over from step to step", () => {
  const reader = new PyAutoGui();
  read("pyautogui.moveTo(10, 20)", reader);
  expect(read("pyautogui.click()", reader)).toEqual([click]);
});

test("any source gives valid actions, or stays code", () => {
  const name = fc.constantFrom(
    "click",
    "write",
    "press",
    "hotkey",
    "dragTo",
    "scroll",
    "moveRel",
    "mouseUp",
    "keyDown",
    "sleep",
  );
  const argument = fc.constantFrom(
    "1",
    "-2.50",
    "1e999",
    "'a'",
    "''",
    "['x', 1]",
    "(1, 2)",
    "None",
    "x=",
    "clicks=9",
    "'",
    ")",
    "{}",
  );
  const call = fc.tuple(name, fc.array(argument, { maxLength: 3 })).map(([each, args]) => `pyautogui.${each}(${args})`);
  const property = fc.property(fc.array(fc.oneof(call, call, fc.string())), (lines) => {
    for (const entry of new PyAutoGui().entriesOf(lines.join("\n"))) {
      if (entry.kind === "step") Action.parse(entry.action);
      else expect(entry).toMatchObject({ call: { tool: "python" } });
    }
  });
  fc.assert(property, { seed: 6, numRuns: 1500 });
});

test("an accessibility tree gives lines with their boxes", () => {
  const tree = [
    "tag\tname\ttext\tclass\tdescription\tposition (top-left x&y)\tsize (w&h)",
    'push-button\tSend\t""\t\t\t(10, 20)\t(80, 30)',
    'paragraph\t\t"Two\nlines"\tpara\t\t(0, 60)\t(400, 40)',
  ];
  expect(linesOfTree(tree.join("\n"))).toEqual([
    { text: "Send", origin: "dom", box: [10, 20, 80, 30] },
    { text: "Two\nlines", origin: "dom", box: [0, 60, 400, 40] },
  ]);
});
