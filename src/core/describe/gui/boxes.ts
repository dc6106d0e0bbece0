import { type Box, centreOf, contains } from "../../log/geometry.ts";

export const leftOf = (box: Box): number => box[0];
export const topOf = (box: Box): number => box[1];
export const widthOf = (box: Box): number => box[2];
export const heightOf = (box: Box): number => box[3];
export const rightOf = (box: Box): number => box[0] + box[2];
export const bottomOf = (box: Box): number => box[1] + box[3];
export const areaOf = (box: Box): number => box[2] * box[3];

export const grown = ([x, y, width, height]: Box, across: number, down = across): Box => [
  x - across,
  y - down,
  width + 2 * across,
  height + 2 * down,
];

export const scaled = ([x, y, width, height]: Box, factor: number): Box => [
  Math.round(x * factor),
  Math.round(y * factor),
  Math.round(width * factor),
  Math.round(height * factor),
];

export function unionOf(boxes: Box[]): Box {
  const left = Math.min(...boxes.map(leftOf));
  const top = Math.min(...boxes.map(topOf));
  return [left, top, Math.max(...boxes.map(rightOf)) - left, Math.max(...boxes.map(bottomOf)) - top];
}

/** The width that two boxes share. A negative value is the gap between them. */
export const sharedWidth = (a: Box, b: Box): number => Math.min(rightOf(a), rightOf(b)) - Math.max(a[0], b[0]);

/** The height that two boxes share. A negative value is the gap between them. */
export const sharedHeight = (a: Box, b: Box): number => Math.min(bottomOf(a), bottomOf(b)) - Math.max(a[1], b[1]);

const sharedArea = (a: Box, b: Box): number => Math.max(0, sharedWidth(a, b)) * Math.max(0, sharedHeight(a, b));

export const onSameRow = (a: Box, b: Box): boolean => sharedHeight(a, b) > Math.min(heightOf(a), heightOf(b)) / 2;

/** Boxes read from pixels are off by a few, so most of `inner` lying in `outer` is enough. */
export const encloses = (outer: Box, inner: Box): boolean =>
  contains(outer, centreOf(inner)) && sharedArea(outer, inner) >= 0.7 * areaOf(inner);

export const coincide = (a: Box, b: Box): boolean => encloses(a, b) && encloses(b, a);

export const clipped = (box: Box, width: number, height: number): Box => {
  const left = Math.max(0, Math.round(leftOf(box)));
  const top = Math.max(0, Math.round(topOf(box)));
  const right = Math.min(width, Math.round(rightOf(box)));
  const bottom = Math.min(height, Math.round(bottomOf(box)));
  return [left, top, Math.max(0, right - left), Math.max(0, bottom - top)];
};

/** The item with the lowest cost. The first one wins a tie. */
export function least<T>(items: readonly T[], cost: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>((best, item) => (best && cost(best) <= cost(item) ? best : item), undefined);
}

export const smallestBox = (boxes: readonly Box[]): Box | undefined => least(boxes, areaOf);

export const smallest = <T extends { box: Box }>(items: readonly T[]): T | undefined =>
  least(items, ({ box }) => areaOf(box));
