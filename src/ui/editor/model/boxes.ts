import type { Box, Point } from "../../../core/log/geometry.ts";

export interface Size {
  width: number;
  height: number;
}

/** Which edges a resize moves: -1 the left or top, 1 the right or bottom, 0 neither. */
export type Handle = readonly [x: -1 | 0 | 1, y: -1 | 0 | 1];

export const SMALLEST_SIDE = 6;

const clamp = (value: number, low: number, high: number): number => Math.round(Math.max(low, Math.min(value, high)));

export const sameBox = (a: Box, b: Box): boolean => a.every((value, index) => value === b[index]);

export const pointWithin = ({ x, y }: Point, image: Size): Point => ({
  x: clamp(x, 0, image.width - 1),
  y: clamp(y, 0, image.height - 1),
});

export const boxBetween = (a: Point, b: Point): Box => [
  Math.min(a.x, b.x),
  Math.min(a.y, b.y),
  Math.abs(a.x - b.x),
  Math.abs(a.y - b.y),
];

export const moveBox = ([x, y, width, height]: Box, by: Point, image: Size): Box => [
  clamp(x + by.x, 0, image.width - width),
  clamp(y + by.y, 0, image.height - height),
  width,
  height,
];

function resizeSpan(start: number, length: number, edge: number, by: number, limit: number): [number, number] {
  const end = start + length;
  if (edge > 0) return [start, clamp(end + by, start + SMALLEST_SIDE, limit) - start];
  if (edge === 0) return [start, length];
  const moved = clamp(start + by, 0, end - SMALLEST_SIDE);
  return [moved, end - moved];
}

export function resizeBox(box: Box, handle: Handle, by: Point, image: Size): Box {
  const [x, width] = resizeSpan(box[0], box[2], handle[0], by.x, image.width);
  const [y, height] = resizeSpan(box[1], box[3], handle[1], by.y, image.height);
  return [x, y, width, height];
}

/** A box of the wanted size round `centre`, shrunk and shifted as far as needed to lie on the image. */
export function boxAround(centre: Point, wanted: Size, image: Size): Box {
  const width = clamp(wanted.width, SMALLEST_SIDE, image.width);
  const height = clamp(wanted.height, SMALLEST_SIDE, image.height);
  return moveBox([0, 0, width, height], { x: centre.x - width / 2, y: centre.y - height / 2 }, image);
}
