import { z } from "zod";
import type { Action } from "../../core/log/actions.ts";
import type { Point } from "../../core/log/geometry.ts";
import { pointsOf } from "./coordinates.ts";
import { tryParseJson } from "./json.ts";
import { chord, typing } from "./keyboard.ts";
import { ClickName, cursorOf, dragBetween, NAMED_CLICKS, Pair, Seconds, scrollAt, waitFor } from "./mouse.ts";
import { readAs, UnusableReply, withoutThinking } from "./reply.ts";

export const QWEN_TOOL = "computer_use";

const Arguments = z.discriminatedUnion("action", [
  z.object({ action: ClickName, coordinate: Pair.optional() }),
  z.object({ action: z.enum(["mouse_move", "left_click_drag"]), coordinate: Pair }),
  z.object({ action: z.enum(["scroll", "hscroll"]), pixels: z.number(), coordinate: Pair.optional() }),
  z.object({ action: z.enum(["type"]), text: z.string() }),
  z.object({ action: z.enum(["key"]), keys: z.array(z.string()) }),
  z.object({ action: z.enum(["wait"]), time: Seconds.optional() }),
  z.object({ action: z.enum(["terminate", "answer"]), text: z.string().optional(), status: z.string().optional() }),
]);
export const QWEN_ACTIONS = Arguments.options.flatMap<string>(({ shape }) => shape.action.options);
const ToolCall = z.object({ name: z.literal(QWEN_TOOL), arguments: Arguments });

const OPENING = "<tool_call>";
const CLOSING = "</tool_call>";
/** Strings are matched whole, so that a closing tag in typed text does not end the call. */
const STRING_OR_CLOSING = /"(?:[^"\\]|\\.)*"?|<\/tool_call>/gs;

/** Calls start on a line of their own and run to the end, so that one quoted in the reasoning is never taken. */
function callsOf(reply: string): unknown[] {
  const text = withoutThinking(reply);
  const start = text.search(/^<tool_call>/m);
  if (start < 0) throw new UnusableReply(`The reply needs a line that starts with ${OPENING}.`);
  const tail = text.slice(start);
  const calls: unknown[] = [];
  let position = 0;
  for (const { 0: token, index } of tail.matchAll(STRING_OR_CLOSING)) {
    if (token !== CLOSING) continue;
    const call = tail.slice(position, index).trimStart();
    calls.push(call.startsWith(OPENING) ? tryParseJson(call.slice(OPENING.length)) : undefined);
    position = index + CLOSING.length;
  }
  if (position < tail.length || calls.includes(undefined)) {
    throw new UnusableReply(`The reply must end with its calls: JSON between ${OPENING} and ${CLOSING}.`);
  }
  return calls;
}

function translate(input: z.infer<typeof Arguments>, at: Point | undefined, middle: Point): Action[] {
  switch (input.action) {
    case "mouse_move":
      return [{ type: "move", ...input.coordinate }];
    case "left_click_drag":
      return [dragBetween(cursorOf({ at }), input.coordinate)];
    case "scroll":
    case "hscroll":
      return [scrollAt(input.coordinate ?? at ?? middle, input.action === "scroll" ? "up" : "right", input.pixels)];
    case "type":
      return typing(input.text);
    case "key":
      return [chord(input.keys)];
    case "wait":
      return [waitFor(input.time ?? 1)];
    case "terminate":
    case "answer":
      return [{ type: "done", answer: input.text, ...(input.status === "failure" && { gaveUp: true }) }];
    default:
      return [{ type: "click", ...(input.coordinate ?? cursorOf({ at })), ...NAMED_CLICKS[input.action] }];
  }
}

/** The actions of a Qwen-VL reply. `cursor` and `middle` are in the model's coordinates, as the result is. */
export function fromQwenReply(reply: string, middle: Point, cursor?: Point): Action[] {
  let at = cursor;
  return callsOf(reply).flatMap((call) => {
    const actions = translate(readAs(ToolCall, call, "The tool call").arguments, at, middle);
    at = actions.flatMap(pointsOf).at(-1) ?? at;
    return actions;
  });
}
