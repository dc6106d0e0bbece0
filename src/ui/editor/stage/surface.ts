import type { MouseEvent } from "react";
import type { Point } from "../../../core/log/geometry.ts";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import { pointWithin, type Size } from "../model/boxes.ts";

/** What a layer over the screenshot is told about it. */
export interface LayerProps {
  screen: LayeredScreen;
  /** In image pixels. */
  size: Size;
  /** The middle of the part that is scrolled into view. */
  centre(): Point;
}

/** The image pixel under the pointer, for an event handled by a layer that covers the image. */
export function pointerPoint({ currentTarget, clientX, clientY }: MouseEvent, size: Size): Point {
  const frame = currentTarget.getBoundingClientRect();
  const zoom = size.width / frame.width;
  return pointWithin({ x: (clientX - frame.left) * zoom, y: (clientY - frame.top) * zoom }, size);
}

export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** One press of an arrow key, in CSS pixels. */
const STRIDE = 8;

export function stride({ x, y }: Point, screen: LayeredScreen, fine: boolean): Point {
  const length = fine ? 1 : Math.round(STRIDE * (screen.scale ?? 1));
  return { x: x * length, y: y * length };
}

/** The id of the line under the screenshot that says how the current layer is worked. */
export const HELP_ID = "editor-stage-help";
