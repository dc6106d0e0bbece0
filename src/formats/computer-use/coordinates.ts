import type { Action } from "../../core/log/actions.ts";
import type { Point } from "../../core/log/geometry.ts";
import { UnusableReply } from "./reply.ts";

export interface Size {
  width: number;
  height: number;
}

export const GRID_1000: Size = { width: 1000, height: 1000 };

export const middleOf = ({ width, height }: Size): Point => ({ x: Math.floor(width / 2), y: Math.floor(height / 2) });

/** The points that an action touches, in order. */
export function pointsOf(action: Action): Point[] {
  if (!("x" in action) || action.x === undefined || action.y === undefined) return [];
  const start = { x: action.x, y: action.y };
  return action.type === "drag" ? [start, { x: action.toX, y: action.toY }] : [start];
}

export const pointOutside = (action: Action, { width, height }: Size): Point | undefined =>
  pointsOf(action).find(({ x, y }) => !(x >= 0 && x < width && y >= 0 && y < height));

/** Moves an action from the model's coordinates to the screen's. A point out of range is refused, never clamped. */
export function toScreen(action: Action, range: Size, screen: Size): Action {
  const stray = pointOutside(action, range);
  if (stray) {
    throw new UnusableReply(
      `(${stray.x}, ${stray.y}) is off the screen: x runs from 0 to ${range.width - 1}, and y to ${range.height - 1}.`,
    );
  }
  const [start, end] = pointsOf(action).map(({ x, y }) => ({
    x: Math.floor((x * screen.width) / range.width),
    y: Math.floor((y * screen.height) / range.height),
  }));
  return { ...action, ...start, ...(end && { toX: end.x, toY: end.y }) };
}

/** As Python rounds, which is how Qwen's models were trained. */
function roundHalfEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 === 1 ? rounded - 1 : rounded;
}

/** An image is cut into square tiles with sides of `factor` pixels, each of which costs one token. */
export interface TileLimits {
  factor: number;
  fewest: number;
  most: number;
}

/** The size to which Qwen-VL and UI-TARS resize an image. */
export function tiledSize({ width, height }: Size, { factor, fewest, most }: TileLimits): Size {
  const resized = (scale: number, round: (tiles: number) => number): Size => ({
    width: Math.max(1, round((width * scale) / factor)) * factor,
    height: Math.max(1, round((height * scale) / factor)) * factor,
  });
  const scaleFor = (tiles: number) => Math.sqrt((tiles * factor ** 2) / (width * height));
  const nearest = resized(1, roundHalfEven);
  const tiles = (nearest.width * nearest.height) / factor ** 2;
  if (tiles > most) return resized(scaleFor(most), Math.floor);
  return tiles < fewest ? resized(scaleFor(fewest), Math.ceil) : nearest;
}
