import { clipped, scaled } from "../../core/describe/gui/boxes.ts";
import type { Box } from "../../core/log/geometry.ts";
import { contrast, imageOf, type Raster, rasterOf } from "./raster.ts";

/** The background has one colour for each square of this many pixels. */
export const CELL = 4;
const WINDOW = 11;
const SAME_COLOUR = 3;

/** What lies behind the text: the median colour of each neighbourhood. */
export async function backgroundOf(raster: Raster, panels: Box[]): Promise<Raster> {
  const cells = (length: number) => Math.max(WINDOW, Math.ceil(length / CELL));
  const sampled = await rasterOf(
    imageOf(raster).resize(cells(raster.width), cells(raster.height), { fit: "fill", kernel: "nearest" }),
  );
  const background = await rasterOf(imageOf(sampled).median(WINDOW));
  for (const panel of panels) {
    extendToBorder(background, sampled, clipped(scaled(panel, 1 / CELL), background.width, background.height));
  }
  return background;
}

/**
 * Where text touches the edge of a window, as in a terminal, the median mixes it with what lies outside and the first
 * letter of each line is lost. Near its border a panel therefore keeps its own colour.
 */
function extendToBorder(background: Raster, sampled: Raster, [left, top, width, height]: Box): void {
  const band = WINDOW >> 1;
  if (Math.min(width, height) <= 2 * band) return;
  const offset = (x: number, y: number) => 3 * (y * background.width + x);
  const clamp = (value: number, from: number, length: number) =>
    Math.min(Math.max(value, from + band), from + length - 1 - band);
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const [innerX, innerY] = [clamp(x, left, width), clamp(y, top, height)];
      if (innerX === x && innerY === y) continue;
      const [here, inner] = [offset(x, y), offset(innerX, innerY)];
      // A cell that already matches its own pixels is no text: something else overlaps the panel there.
      const isSettled = contrast(background.data, here, sampled.data, here) <= SAME_COLOUR;
      if (!isSettled) background.data.copyWithin(here, inner, inner + 3);
    }
  }
}
