import { contrast, type Raster } from "./raster.ts";

/** Neighbours are compared this far apart, since a crop is enlarged and its edges are soft. */
const STEP = 4;
const VISIBLE = 22;
const FEWEST_CORNERS = 24;

/**
 * Whether an icon or a letter is drawn in a crop. Only they have corners, where the colour changes both across and
 * down: a border or a gradient changes it one way.
 */
export function isMarked({ data, width, height }: Raster): boolean {
  let corners = 0;
  for (let y = 0; y + STEP < height; y++) {
    for (let x = 0; x + STEP < width; x++) {
      const at = 3 * (y * width + x);
      const across = contrast(data, at, data, at + 3 * STEP);
      const down = contrast(data, at, data, at + 3 * STEP * width);
      if (Math.min(across, down) >= VISIBLE && ++corners >= FEWEST_CORNERS) return true;
    }
  }
  return false;
}
