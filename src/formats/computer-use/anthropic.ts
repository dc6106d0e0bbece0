import { z } from "zod";
import type { Action } from "../../core/log/actions.ts";
import type { Point } from "../../core/log/geometry.ts";
import { joinedChord, typing } from "./keyboard.ts";
import {
  ClickName,
  cursorOf,
  Direction,
  dragBetween,
  NAMED_CLICKS,
  Pair,
  PIXELS_PER_WHEEL_CLICK,
  type Pointer,
  refuseHeldKeys,
  Seconds,
  scrollAt,
  type Translation,
  waitFor,
} from "./mouse.ts";
import { readAs, UnusableReply } from "./reply.ts";

const modifiers = { text: z.string().nullish(), key: z.string().nullish() };

const KeyboardInput = z.discriminatedUnion("action", [
  z.object({ action: z.literal("type"), text: z.string() }),
  z.object({ action: z.literal("key"), text: z.string(), repeat: z.int().min(1).max(100).optional() }),
  z.object({ action: z.literal("wait"), duration: Seconds.optional() }),
  z.object({ action: z.enum(["screenshot", "zoom", "cursor_position"]) }),
]);
const MouseInput = z.discriminatedUnion("action", [
  z.object({ action: ClickName, coordinate: Pair.nullish(), ...modifiers }),
  z.object({ action: z.literal("mouse_move"), coordinate: Pair, ...modifiers }),
  z.object({ action: z.enum(["left_mouse_down", "left_mouse_up"]), coordinate: Pair.nullish(), ...modifiers }),
  z.object({ action: z.literal("left_click_drag"), start_coordinate: Pair.nullish(), coordinate: Pair, ...modifiers }),
  z.object({
    action: z.literal("scroll"),
    coordinate: Pair.nullish(),
    scroll_direction: Direction,
    scroll_amount: z.number().min(0).max(1000),
    ...modifiers,
  }),
]);
const Input = z.discriminatedUnion("action", [...KeyboardInput.options, ...MouseInput.options]);

const ToolUse = z.object({
  name: z.string(),
  toolset_name: z.literal("computer").nullish(),
  input: z.record(z.string(), z.unknown()),
});

/** Nothing is done while the button is down: the press and its release are judged as one click or drag. */
function release(from: Point | undefined, to: Point): Action {
  if (!from) throw new UnusableReply("The mouse button is not down.");
  return from.x === to.x && from.y === to.y ? { type: "click", ...to } : dragBetween(from, to);
}

function translateMouse(input: z.infer<typeof MouseInput>, pointer: Pointer, middle?: Point): Translation {
  refuseHeldKeys(input.text || input.key);
  const at = input.coordinate ?? cursorOf(input.action === "scroll" ? { at: pointer.at ?? middle } : pointer);
  const done = (action: Action): Translation => ({ actions: [action], pointer: { at } });
  switch (input.action) {
    case "left_mouse_down":
      return { actions: [], pointer: { at, pressedAt: at } };
    case "left_mouse_up":
      return done(release(pointer.pressedAt, at));
    case "mouse_move":
      return pointer.pressedAt ? { actions: [], pointer: { ...pointer, at } } : done({ type: "move", ...at });
    case "left_click_drag":
      return done(dragBetween(input.start_coordinate ?? cursorOf(pointer), at));
    case "scroll":
      return done(scrollAt(at, input.scroll_direction, input.scroll_amount * PIXELS_PER_WHEEL_CLICK));
    default:
      return done({ type: "click", ...at, ...NAMED_CLICKS[input.action] });
  }
}

/**
 * Translates a `tool_use` block of either shape: a member of the `computer` toolset, or the older tool named
 * `computer` with `input.action`. A scroll with no point and no cursor happens at `middle`.
 */
export function fromAnthropicBlock(block: unknown, pointer: Pointer, middle?: Point): Translation {
  const { name, toolset_name: toolset, input: fields } = readAs(ToolUse, block, "The tool call");
  if (!toolset && name !== "computer") throw new UnusableReply(`There is no tool named ${JSON.stringify(name)}.`);
  const input = readAs(Input, toolset ? { ...fields, action: name } : fields, "The computer action");
  switch (input.action) {
    case "type":
      return { actions: typing(input.text), pointer };
    case "key":
      return { actions: Array.from({ length: input.repeat ?? 1 }, () => joinedChord(input.text)), pointer };
    case "wait":
      return { actions: [waitFor(input.duration ?? 1)], pointer };
    case "screenshot":
    case "zoom":
    case "cursor_position":
      return { actions: [], pointer };
    default:
      return translateMouse(input, pointer, middle);
  }
}
