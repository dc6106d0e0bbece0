import { z } from "zod";
import type { Action } from "../../core/log/actions.ts";
import type { Point } from "../../core/log/geometry.ts";
import { UnusableReply } from "./reply.ts";

/** What a model that omits coordinates relies on: where the cursor is, and where its button went down. */
export interface Pointer {
  at?: Point;
  pressedAt?: Point;
}

/** The actions of one call, in the model's coordinates, and the pointer once they are carried out. */
export interface Translation {
  actions: Action[];
  pointer: Pointer;
}

export const Pair = z.tuple([z.number(), z.number()]).transform(([x, y]): Point => ({ x, y }));

export const Direction = z.enum(["up", "down", "left", "right"]);
export type Direction = z.infer<typeof Direction>;

export const PIXELS_PER_WHEEL_CLICK = 100;

/** The clicks that Anthropic and Qwen both name. */
export const NAMED_CLICKS = {
  left_click: {},
  right_click: { button: "right" },
  middle_click: { button: "middle" },
  double_click: { count: 2 },
  triple_click: { count: 3 },
} as const;
export const ClickName = z.enum(["left_click", "right_click", "middle_click", "double_click", "triple_click"]);

export function cursorOf(pointer: Pointer): Point {
  if (!pointer.at) throw new UnusableReply("The cursor has no position yet. Give a coordinate.");
  return pointer.at;
}

export const dragBetween = (from: Point, to: Point): Action => ({ type: "drag", ...from, toX: to.x, toY: to.y });

export function scrollAt(point: Point, direction: Direction, pixels: number): Action {
  const distance = direction === "up" || direction === "left" ? 0 - pixels : pixels;
  const isVertical = direction === "up" || direction === "down";
  return { type: "scroll", ...point, dx: isVertical ? 0 : distance, dy: isVertical ? distance : 0 };
}

/** Without its modifier the action would be another one, and with it the gate could not describe it. */
export function refuseHeldKeys(keys: string | readonly string[] | null | undefined): void {
  if (keys?.length) throw new UnusableReply("Holding a key during a mouse action is not available.");
}

export const Seconds = z.number().min(0).max(300);
export const waitFor = (seconds: number): Action => ({ type: "wait", ms: Math.round(seconds * 1000) });
