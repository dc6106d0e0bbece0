import fc from "fast-check";
import { expect, it } from "vitest";
import { Action } from "../../core/log/actions.ts";
import { fromAnthropicBlock } from "./anthropic.ts";
import { pointOutside, tiledSize, toScreen } from "./coordinates.ts";
import { joinedChord, typing } from "./keyboard.ts";
import { fromOpenAiCall } from "./openai.ts";
import { fromQwenReply, QWEN_ACTIONS } from "./qwen.ts";
import { jsonOf, UnusableReply } from "./reply.ts";
import { fromUiTarsReply } from "./ui-tars.ts";

const SEEDED = { seed: 20_260_801, numRuns: 1000 };
const middle = { x: 5, y: 5 };

const soup = (...words: string[]) =>
  fc.array(fc.oneof(fc.constantFrom(...words), fc.string({ maxLength: 3 }))).map((parts) => parts.join(""));
const hostileText = soup(
  "\n",
  "\t",
  "'",
  '"',
  "\\",
  "Action: ",
  "click(point='(1,1)')",
  "</tool_call>",
  "<tool_call>",
  "</think>",
);
const mostly = <T>(arbitrary: fc.Arbitrary<T>) => fc.oneof({ arbitrary, weight: 12 }, fc.jsonValue({ maxDepth: 1 }));
const number = mostly(fc.integer({ min: -5, max: 50 }));
const keys = mostly(fc.array(fc.constantFrom("ctrl", "ENTER", "a", "+", "__proto__", ""), { maxLength: 2 }));
const pair = mostly(fc.tuple(number, number));
const fields = {
  x: number,
  y: number,
  coordinate: pair,
  text: mostly(hostileText),
  keys,
  pixels: number,
  repeat: number,
};
const named = (field: string, ...names: string[]) =>
  fc.record({ ...fields, [field]: mostly(fc.constantFrom(...names)) }, { requiredKeys: [field] });
const qwenCall = (args: unknown) =>
  `<tool_call>${JSON.stringify({ name: "computer_use", arguments: args })}</tool_call>`;

/** Every input gives valid actions with no hidden key press, or a refusal; and the inputs reach both outcomes. */
function isTotal<T>(inputs: fc.Arbitrary<T>, translate: (input: T) => Action[]): void {
  const outcomes = new Set<string>();
  const property = fc.property(inputs, (input) => {
    try {
      for (const action of translate(input)) {
        Action.parse(action);
        if (action.type === "type") expect(action.text).not.toMatch(/[\n\r\t]/);
        outcomes.add("translated");
      }
    } catch (error) {
      if (!(error instanceof UnusableReply)) throw error;
      outcomes.add("refused");
    }
  });
  fc.assert(property, SEEDED);
  expect(outcomes.size).toBe(2);
}

it("translates or refuses any OpenAI call", () => {
  const action = named("type", "click", "double_click", "drag", "scroll", "keypress", "type", "move");
  isTotal(mostly(fc.record({ action, actions: mostly(fc.array(action, { maxLength: 2 })) })), fromOpenAiCall);
});

it("translates or refuses any Anthropic block", () => {
  const input = named("action", ...QWEN_ACTIONS, "left_mouse_down", "left_mouse_up");
  const block = mostly(fc.record({ name: mostly(fc.constant("computer")), input: mostly(input) }));
  isTotal(block, (value) => fromAnthropicBlock(value, { at: middle }).actions);
});

it("translates or refuses any Qwen reply", () => {
  const reply = fc.array(fc.oneof(named("action", ...QWEN_ACTIONS).map(qwenCall), hostileText), { maxLength: 3 });
  isTotal(reply, (parts) => fromQwenReply(parts.join("\n"), middle));
});

it("translates or refuses any UI-TARS reply", () => {
  const value = fc.oneof(hostileText, soup("(1,2)", "<point>", "3 4", "1e999", "down", "ctrl "));
  const name = fc.constantFrom("click", "drag", "type", "hotkey", "scroll", "finished", "eval");
  const call = fc.tuple(name, fc.constantFrom("point", "content", "key", "direction"), value);
  isTotal(call, ([verb, key, text]) => fromUiTarsReply(`Action: ${verb}(${key}='${text}')`, middle));
});

it("reads or refuses any chord and any JSON reply", () => {
  isTotal(soup("ctrl", "+", "Return", " "), (text) => [joinedChord(text)]);
  isTotal(soup("{", "}", "{}", '"a":', "<think>", "</think>"), (text) => (jsonOf(text) ? [{ type: "wait" }] : []));
});

it("never lets typed text change the parse", () => {
  const quoted = (text: string) => text.replace(/['\\]/g, "\\$&");
  const property = fc.property(hostileText, (text) => {
    expect(fromUiTarsReply(`Thought: Type.\nAction: type(content='${quoted(text)}')`, middle)).toEqual(typing(text));
    expect(fromQwenReply(qwenCall({ action: "type", text }), middle)).toEqual(typing(text));
  });
  fc.assert(property, SEEDED);
});

it("gets through a very long broken reply", () => {
  for (const piece of ['"\\', "<tool_call>\n", "a='", " ", "a(", "{"]) {
    const tail = piece.repeat(200_000);
    expect(() => fromQwenReply(`<tool_call>${tail}x`, middle)).toThrow(UnusableReply);
    expect(() => fromUiTarsReply(`Action: type(${tail}x`, middle)).toThrow(UnusableReply);
    expect(() => jsonOf(tail)).toThrow(UnusableReply);
  }
});

const side = fc.integer({ min: 50, max: 5000 });
const size = fc.record({ width: side, height: side });

it("maps a point onto the screen exactly when it is in range", () => {
  const coordinate = fc.integer({ min: -100, max: 5100 });
  const property = fc.property(size, size, coordinate, coordinate, (range, screen, x, y) => {
    const map = () => toScreen({ type: "drag", x: 0, y: 0, toX: x, toY: y }, range, screen);
    if (x < 0 || y < 0 || x >= range.width || y >= range.height) expect(map).toThrow(UnusableReply);
    else expect(pointOutside(map(), screen)).toBeUndefined();
  });
  fc.assert(property, SEEDED);
});

it("resizes to whole tiles, which a server with wider limits leaves alone", () => {
  const property = fc.property(size, (screen) => {
    const sent = tiledSize(screen, { factor: 28, fewest: 1024, most: 2048 });
    expect(tiledSize(sent, { factor: 28, fewest: 4, most: 16384 })).toEqual(sent);
  });
  fc.assert(property, SEEDED);
});
