import { z } from "zod";
import type { Action } from "../../core/log/actions.ts";
import { chord, typing } from "./keyboard.ts";
import { dragBetween, refuseHeldKeys } from "./mouse.ts";
import { readAs } from "./reply.ts";

const point = { x: z.number(), y: z.number() };
const mouse = { keys: z.array(z.string()).nullish() };
const PathPoint = z.object(point);

const OpenAiAction = z.discriminatedUnion("type", [
  z.object({ type: z.literal("click"), ...point, ...mouse, button: z.enum(["left", "right", "wheel"]).optional() }),
  z.object({ type: z.literal("double_click"), ...point, ...mouse }),
  z.object({ type: z.literal("move"), ...point, ...mouse }),
  z.object({ type: z.literal("drag"), ...mouse, path: z.tuple([PathPoint, PathPoint], PathPoint) }),
  z.object({ type: z.literal("scroll"), ...point, ...mouse, scroll_x: z.number(), scroll_y: z.number() }),
  z.object({ type: z.literal("keypress"), keys: z.array(z.string()) }),
  z.object({ type: z.literal("type"), text: z.string() }),
  z.object({ type: z.literal("wait") }),
  z.object({ type: z.literal("screenshot") }),
]);

const ComputerCall = z.object({ action: z.unknown().optional(), actions: z.array(z.unknown()).nullish() });

const BUTTONS = { left: {}, right: { button: "right" }, wheel: { button: "middle" } } as const;

function translate(input: unknown): Action[] {
  const action = readAs(OpenAiAction, input, "The computer action");
  if (action.type !== "keypress" && "keys" in action) refuseHeldKeys(action.keys);
  switch (action.type) {
    case "click":
      return [{ type: "click", x: action.x, y: action.y, ...BUTTONS[action.button ?? "left"] }];
    case "double_click":
      return [{ type: "click", x: action.x, y: action.y, count: 2 }];
    case "move":
      return [{ type: "move", x: action.x, y: action.y }];
    case "drag":
      return [dragBetween(action.path[0], action.path.at(-1) ?? action.path[1])];
    case "scroll":
      return [{ type: "scroll", x: action.x, y: action.y, dx: action.scroll_x, dy: action.scroll_y }];
    case "keypress":
      return [chord(action.keys)];
    case "type":
      return typing(action.text);
    case "wait":
      return [{ type: "wait" }];
    case "screenshot":
      return [];
  }
}

/** The actions of a `computer_call` item, which holds one `action` or a batch of `actions`. */
export function fromOpenAiCall(item: unknown): Action[] {
  const { action, actions } = readAs(ComputerCall, item, "The computer call");
  return (actions?.length ? actions : [action]).flatMap(translate);
}
