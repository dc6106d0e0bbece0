import type { Viewport } from "@xyflow/react";
import type { Size } from "../use-size.ts";
import { type Item, LANE_HEIGHT, type Layout } from "./layout.ts";

/** The width that the names of the lanes cover, in screen pixels. */
export const LANE_LABEL_WIDTH = 88;
const MARGIN = 14;
/** Below this, a box's words cannot be read. */
const LEGIBLE_ZOOM = 0.5;
const COMFORTABLE_ZOOM = 0.75;
const LARGEST_ZOOM = 1.1;

function extentOf(items: Item[]): [left: number, right: number] {
  return items.reduce(([left, right], { x, width }) => [Math.min(left, x), Math.max(right, x + width)], [Infinity, 0]);
}

export function isInView(item: Item, { x, y, zoom }: Viewport, size: Size): boolean {
  const left = item.x * zoom + x;
  const top = item.y * zoom + y;
  const fitsAcross = left >= LANE_LABEL_WIDTH && left + item.width * zoom <= size.width;
  return fitsAcross && top + item.height * zoom > 0 && top < size.height;
}

/** Keeps the zoom, and moves the item to the middle, or as near as leaves no empty end. */
export function centredOn(item: Item, layout: Layout, zoom: number, size: Size): Viewport {
  const start = LANE_LABEL_WIDTH + MARGIN;
  const middle = (start + size.width) / 2 - (item.x + item.width / 2) * zoom;
  const spare = size.height - layout.lanes.length * LANE_HEIGHT * zoom;
  const y = spare >= -1 ? spare / 2 : size.height / 2 - (item.y + item.height / 2) * zoom;
  const flushRight = size.width - MARGIN - extentOf(layout.items)[1] * zoom;
  return { x: Math.min(start, Math.max(middle, flushRight)), y, zoom };
}

/** Shows the first of `candidates` that reads well, or else that can be read at all, or else what is near `selected`. */
export function framing(candidates: Item[][], selected: Item, layout: Layout, size: Size): Viewport {
  const room = size.width - LANE_LABEL_WIDTH - 2 * MARGIN;
  const lanesHeight = layout.lanes.length * LANE_HEIGHT;
  const zoomForLanes = Math.max(LEGIBLE_ZOOM, Math.min(LARGEST_ZOOM, (size.height - MARGIN) / lanesHeight));
  const fits = candidates
    .filter((items) => items.length > 0)
    .map(extentOf)
    .map(([left, right]) => ({ left, zoom: Math.min(zoomForLanes, room / (right - left)) }));
  const comfortable = Math.min(zoomForLanes, COMFORTABLE_ZOOM);
  const fit = fits.find(({ zoom }) => zoom >= comfortable) ?? fits.findLast(({ zoom }) => zoom >= LEGIBLE_ZOOM);
  if (!fit) return centredOn(selected, layout, Math.min(1, zoomForLanes), size);
  return { ...centredOn(selected, layout, fit.zoom, size), x: LANE_LABEL_WIDTH + MARGIN - fit.left * fit.zoom };
}
