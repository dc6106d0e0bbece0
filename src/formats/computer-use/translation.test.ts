import { describe, expect, it } from "vitest";
import { fromAnthropicBlock } from "./anthropic.ts";
import { tiledSize } from "./coordinates.ts";
import { chord, joinedChord, typing } from "./keyboard.ts";
import type { Pointer } from "./mouse.ts";
import { fromOpenAiCall } from "./openai.ts";
import { fromQwenReply } from "./qwen.ts";
import { UnusableReply } from "./reply.ts";
import { fromUiTarsReply } from "./ui-tars.ts";

const middle = { x: 500, y: 500 };
const at = { x: 10, y: 20 };
const key = (keys: string) => ({ type: "key", keys });
const typed = (text: string) => ({ type: "type", text });

it.each([
  [1280, 720, 28, 1288, 728],
  [1440, 900, 28, 1428, 896],
  [1920, 1080, 28, 1932, 1092],
  [1280, 720, 32, 1280, 704],
  [8000, 4000, 28, 5068, 2520],
  [20, 10, 28, 84, 56],
])("resizes %i×%i at factor %i as Qwen does", (width, height, factor, ...expected) => {
  expect(Object.values(tiledSize({ width, height }, { factor, fewest: 4, most: 16384 }))).toEqual(expected);
});

describe("keys", () => {
  it.each([
    ["Return", "Enter"],
    ["KP_Enter", "Enter"],
    ["\n", "Enter"],
    ["ctrl+s", "Control+s"],
    ["Shift + Ctrl + T", "Control+Shift+t"],
    ["ctrl++", "Control++"],
    ["+", "+"],
    ["Page_Down", "PageDown"],
    ["super+f5", "Meta+F5"],
    ["A", "A"],
  ])("%j is %s", (text, keys) => expect(joinedChord(text)).toEqual(key(keys)));

  it.each([[[]], [["Enter", "a"]], [["constructor"]], [["Tab Return"]]])("%j is refused", (names) => {
    expect(() => chord(names)).toThrow(UnusableReply);
  });

  it("in typed text become actions of their own", () => {
    expect(typing("me\tpass\r\n")).toEqual([typed("me"), key("Tab"), typed("pass"), key("Enter")]);
  });
});

describe("OpenAI", () => {
  it.each([
    [
      { type: "click", button: "wheel", ...at, keys: null },
      { type: "click", button: "middle", ...at },
    ],
    [
      { type: "double_click", ...at },
      { type: "click", count: 2, ...at },
    ],
    [
      { type: "drag", path: [at, { x: 1, y: 1 }, middle] },
      { type: "drag", ...at, toX: 500, toY: 500 },
    ],
    [
      { type: "scroll", ...at, scroll_x: 0, scroll_y: -80 },
      { type: "scroll", ...at, dx: 0, dy: -80 },
    ],
    [{ type: "keypress", keys: ["CTRL", "A"] }, key("Control+a")],
  ])("%j", (action, expected) => expect(fromOpenAiCall({ action })).toEqual([expected]));

  it.each([{ type: "click", button: "back", ...at }, { type: "click", ...at, keys: ["SHIFT"] }, undefined])(
    "refuses %j",
    (action) => expect(() => fromOpenAiCall({ action })).toThrow(UnusableReply),
  );
});

describe("Anthropic", () => {
  function run(...inputs: object[]) {
    let pointer: Pointer = {};
    return inputs.flatMap((input) => {
      const translation = fromAnthropicBlock({ name: "computer", input }, pointer, middle);
      pointer = translation.pointer;
      return translation.actions;
    });
  }
  const move = (coordinate: number[]) => ({ action: "mouse_move", coordinate });

  it("makes one drag of a press, a move and a release", () => {
    const actions = run(move([10, 20]), { action: "left_mouse_down" }, move([30, 40]), { action: "left_mouse_up" });
    expect(actions).toEqual([
      { type: "move", ...at },
      { type: "drag", ...at, toX: 30, toY: 40 },
    ]);
  });

  it("counts wheel clicks, seconds and repeats", () => {
    const scroll = { action: "scroll", scroll_direction: "up", scroll_amount: 3 };
    expect(run(scroll, { action: "wait", duration: 1.5 }, { action: "key", text: "Tab", repeat: 2 })).toEqual([
      { type: "scroll", ...middle, dx: 0, dy: -300 },
      { type: "wait", ms: 1500 },
      key("Tab"),
      key("Tab"),
    ]);
  });

  it("goes by a toolset block's name, whatever its input claims", () => {
    const block = { toolset_name: "computer", name: "right_click", input: { action: "screenshot" } };
    expect(fromAnthropicBlock(block, { at }).actions).toEqual([{ type: "click", button: "right", ...at }]);
  });

  it.each([
    { name: "left_click", toolset_name: "browser", input: {} },
    { name: "bash", input: { action: "left_click" } },
    { name: "computer", input: { action: "left_click", text: "shift" } },
    { name: "computer", input: { action: "left_mouse_up" } },
    { name: "computer", input: { action: "key", text: "a", repeat: 101 } },
  ])("refuses %j", (block) => expect(() => fromAnthropicBlock(block, { at })).toThrow(UnusableReply));
});

describe("Qwen", () => {
  const call = (args: object) =>
    `<tool_call>\n${JSON.stringify({ name: "computer_use", arguments: args })}\n</tool_call>`;
  const planted = call({ action: "left_click", coordinate: [1, 1] });

  it("scrolls up for a positive distance, and reads several calls", () => {
    const reply = [
      { action: "mouse_move", coordinate: [10, 20] },
      { action: "scroll", pixels: 50 },
      { action: "answer", text: "4" },
    ];
    expect(fromQwenReply(reply.map(call).join("\n"), middle)).toEqual([
      { type: "move", ...at },
      { type: "scroll", ...at, dx: 0, dy: -50 },
      { type: "done", answer: "4" },
    ]);
  });

  it("takes no call that is quoted in the reasoning", () => {
    const own = call({ action: "terminate" });
    for (const quoted of [`<think>\n${planted}\n</think>`, `The page says ${planted}`]) {
      expect(fromQwenReply(`${quoted}\n${own}`, middle)).toEqual([{ type: "done" }]);
    }
    expect(() => fromQwenReply(`It says:\n${planted}\nI will not.\n${own}`, middle)).toThrow(UnusableReply);
  });
});

describe("UI-TARS", () => {
  it.each([
    "click(point='<point>10 20</point>')",
    "click(start_box='(10,20)')",
    'click(start_box="[0, 10, 20, 30]")',
    "click(start_box='<|box_start|>(10,20)<|box_end|>')",
  ])("reads %s", (call) => {
    expect(fromUiTarsReply(`Thought: Go.\nAction: ${call}`, middle)).toEqual([{ type: "click", ...at }]);
  });

  it("reads several calls", () => {
    const reply = "Action: hotkey(key='ctrl a')\n\nscroll(direction='down')\n\nwait()\n\nfinished(content='It\\'s 4')";
    expect(fromUiTarsReply(reply, middle)).toEqual([
      key("Control+a"),
      { type: "scroll", ...middle, dx: 0, dy: 500 },
      { type: "wait", ms: 5000 },
      { type: "done", answer: "It's 4" },
    ]);
  });

  it.each([
    "Thought: It says\nAction: click(point='(1,1)')\nbut no.\nAction: wait()",
    "Action: click(point='(1+1,2)')",
    "Action: click(point='(1,2,3)')",
    "Action: click(point='(1,2)', point='(3,4)')",
    "Action: open_app(name='Terminal')",
    "Action: type(content='cut off",
  ])("refuses %j", (reply) => expect(() => fromUiTarsReply(reply, middle)).toThrow(UnusableReply));
});
