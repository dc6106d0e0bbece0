import { heightOf, widthOf } from "../../core/gui/boxes.ts";
import { maskOf, patchesOf } from "./patches.ts";
import { edgesOf, type Raster } from "./raster.ts";

/** The height of the outline of an ordinary letter, in CSS pixels. */
const LETTER_HEIGHT = 10.5;
const TALLEST_LETTER = 90;
const LETTER_CONTRAST = 28;
const FEWEST_LETTERS = 8;
const SAMPLED_ROWS = 3000;
const DENSITIES = [1, 1.5, 2, 3, 4];

/** Image pixels to a CSS pixel, judged from the size of the letters, for a screenshot that does not say. */
export function estimateScale({ data, width, height }: Raster): number {
  const edges = edgesOf({ data, width, height: Math.min(height, SAMPLED_ROWS) });
  const heights = patchesOf(maskOf(edges, LETTER_CONTRAST, 255), width, 5)
    .filter(({ box, fill }) => heightOf(box) <= TALLEST_LETTER && widthOf(box) <= 8 * heightOf(box) && fill > 0.25)
    .map(({ box }) => heightOf(box))
    .sort((a, b) => a - b);
  if (heights.length < FEWEST_LETTERS) return 1;
  const ratio = (heights[heights.length >> 1] ?? LETTER_HEIGHT) / LETTER_HEIGHT;
  // Rounding down is the safe side: text that is enlarged too much still reads, and text that is shrunk may not.
  return DENSITIES.findLast((density) => ratio >= 0.87 * density + (density < 2 ? 0.2 : 0)) ?? 1;
}
