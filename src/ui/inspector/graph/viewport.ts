import type { Viewport } from "@xyflow/react";
import type { Size } from "../use-size.ts";
import { type Item, LANE_HEIGHT, type Layout, lanesOf } from "./layout.ts";

/** The width that the names of the lanes cover, in screen pixels. */
export const LANE_LABEL_WIDTH = 92;
const MARGIN = 14;
/** Below this, a box's words cannot be read. */
const LEGIBLE_ZOOM = 0.7;
const COMFORTABLE_ZOOM = 0.8;
const NEARLY = 0.9;
const LARGEST_ZOOM = 1.1;

function extentOf(items: Item[]): [left: number, right: number] {
  return items.reduce(([left, right], { x, width }) => [Math.min(left, x), Math.max(right, x + width)], [Infinity, 0]);
}

export function isInView(item: Item, { x, y, zoom }: Viewport, size: Size): boolean {
  const left = item.x * zoom + x;
  const top = item.y * zoom + y;
  const fitsAcross = left >= LANE_LABEL_WIDTH && left + item.width * zoom <= size.width;
  const height = item.height * zoom;
  const shown = Math.min(top + height, size.height) - Math.max(top, 0);
  // A fold can span more lanes than the pane holds.
  return fitsAcross && shown >= Math.min(height, size.height) - 1;
}

/** Shows every lane, unless that would be too small to read well. */
const zoomForLanes = ({ lanes }: Layout, { height }: Size): number =>
  Math.max(COMFORTABLE_ZOOM, Math.min(LARGEST_ZOOM, (height - MARGIN) / (lanes.length * LANE_HEIGHT)));

/** Centres the lanes if they all fit, and otherwise `middle`, as far as leaves no empty end. */
function yFor(middle: number, { lanes }: Layout, zoom: number, { height }: Size): number {
  const spare = height - lanes.length * LANE_HEIGHT * zoom;
  return spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, height / 2 - middle * zoom));
}

/** Keeps the zoom, and moves the item to the middle, or as near as leaves no empty end. */
export function centredOn(item: Item, layout: Layout, zoom: number, size: Size): Viewport {
  const start = LANE_LABEL_WIDTH + MARGIN;
  const middle = (start + size.width) / 2 - (item.x + item.width / 2) * zoom;
  const y = yFor(item.y + item.height / 2, layout, zoom, size);
  const flushRight = size.width - MARGIN - extentOf(layout.items)[1] * zoom;
  return { x: Math.min(start, Math.max(middle, flushRight)), y, zoom };
}

/** The view that holds all of these items, with every lane if that costs no legibility. */
function fitting(items: Item[], layout: Layout, size: Size): Viewport {
  const [left, right] = extentOf(items);
  const across = Math.min(LARGEST_ZOOM, (size.width - LANE_LABEL_WIDTH - 2 * MARGIN) / (right - left));
  const [top, bottom] = items
    .map(lanesOf)
    .reduce(([first, last], [from, to]) => [Math.min(first, from), Math.max(last, to)]);
  const forOwnLanes = size.height / ((bottom - top + 1) * LANE_HEIGHT);
  const zoom = Math.min(across, forOwnLanes, zoomForLanes(layout, size));
  const y = yFor(((top + bottom + 1) / 2) * LANE_HEIGHT, layout, zoom, size);
  return { x: LANE_LABEL_WIDTH + MARGIN - left * zoom, y, zoom };
}

/** Shows the first of `candidates` that reads well, or nearly as well as any. If none can be read, what is near `selected`. */
export function framing(candidates: Item[][], selected: Item, layout: Layout, size: Size): Viewport {
  const fits = candidates.filter((items) => items.length > 0).map((items) => fitting(items, layout, size));
  const largest = Math.max(...fits.map(({ zoom }) => zoom));
  const wanted = Math.max(LEGIBLE_ZOOM, Math.min(COMFORTABLE_ZOOM, largest * NEARLY));
  const fit = fits.find(({ zoom }) => zoom >= wanted);
  return fit ?? centredOn(selected, layout, Math.min(1, zoomForLanes(layout, size)), size);
}
