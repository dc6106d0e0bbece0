import { heightOf, widthOf } from "../../core/describe/gui/boxes.ts";
import type { Box } from "../../core/log/geometry.ts";
import { maskOf, type Patch, patchesOf } from "./patches.ts";
import { contrast, edgesOf, type Raster } from "./raster.ts";

/**
 * The largest step between neighbouring pixels that still counts as one surface. The first finds a pale button on a
 * pale page; the second sees through JPEG noise and steep gradients.
 */
const SMOOTHNESS = [4, 13];
const SMALLEST_SIDE = 9;
const SAME_EDGE = 4;

const TALLEST_CONTROL = 72;

/** Low enough to be a button, a field or a row, in CSS pixels. */
export const isControlSized = (box: Box): boolean => heightOf(box) <= TALLEST_CONTROL;

const isRectangle = ({ fill, squareness }: Patch): boolean => squareness >= 0.8 && fill >= 0.25;

const sameEdges = (a: Box, b: Box): boolean =>
  a.every((value, side) => Math.abs(value - (b[side] ?? 0)) <= (side < 2 ? SAME_EDGE : 2 * SAME_EDGE));

const SAMPLES = 15;
const FRAME_REACH = 4;
const FRAME_CONTRAST = 4;

/** The gap between two lines of text is a rectangle too, but it lacks a straight, even border on every side. */
function isFramed({ data, width, height }: Raster, [left, top, across, down]: Box): boolean {
  const along = (from: number, length: number, margin: number) =>
    Array.from({ length: SAMPLES }, (_, index) =>
      Math.round(from + margin + (index * (length - 1 - 2 * margin)) / (SAMPLES - 1)),
    );
  const columns = along(left, across, Math.min(across, down) * 0.4);
  const rows = along(top, down, down * 0.4);
  const isBorder = (inside: number[], outward: number, room: number): boolean => {
    if (room < FRAME_REACH) return true;
    const stepsOut = Array.from({ length: FRAME_REACH }, (_, index) => (index + 1) * outward);
    return stepsOut.some((step) => {
      const steps = inside.map((at) => contrast(data, 3 * at, data, 3 * (at + step))).sort((a, b) => a - b);
      const [low = 0, high = 0] = [steps[2], steps[SAMPLES - 3]];
      return low >= FRAME_CONTRAST && high <= 2.5 * low + 6;
    });
  };
  const [right, bottom] = [left + across - 2, top + down - 2];
  return (
    isBorder(
      columns.map((x) => (top + 1) * width + x),
      -width,
      top + 1,
    ) &&
    isBorder(
      columns.map((x) => bottom * width + x),
      width,
      height - 1 - bottom,
    ) &&
    isBorder(
      rows.map((y) => y * width + left + 1),
      -1,
      left + 1,
    ) &&
    isBorder(
      rows.map((y) => y * width + right),
      1,
      width - 1 - right,
    )
  );
}

/**
 * The rectangles of smooth colour in a raster of one pixel to a CSS pixel: buttons, fields, menus, dialogs, windows.
 * Each pixel is compared with its neighbour and not with a seed, so a gradient is one surface.
 */
export function findSurfaces(raster: Raster): Box[] {
  const edges = edgesOf(raster);
  const surfaces: Box[] = [];
  for (const step of SMOOTHNESS.toReversed()) {
    const found = patchesOf(maskOf(edges, 0, step), raster.width, SMALLEST_SIDE)
      .filter(isRectangle)
      .map(({ box }): Box => [box[0], box[1], widthOf(box) + 1, heightOf(box) + 1])
      .filter((box) => !isControlSized(box) || isFramed(raster, box));
    surfaces.push(...found.filter((box) => !surfaces.some((known) => sameEdges(known, box))));
  }
  return surfaces;
}
