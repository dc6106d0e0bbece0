import sharp, { type Sharp } from "sharp";
import type { Box } from "../../core/log/geometry.ts";

/** Red, green and blue bytes, row by row. */
export interface Raster {
  data: Uint8Array;
  width: number;
  height: number;
}

export async function rasterOf(image: Sharp): Promise<Raster> {
  const { data, info } = await image.removeAlpha().toColourspace("srgb").raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export const imageOf = ({ data, width, height }: Raster): Sharp => sharp(data, { raw: { width, height, channels: 3 } });

export const cropOf = (image: Sharp, [left, top, width, height]: Box): Sharp =>
  image.extract({ left, top, width, height });

export const resized = (image: Sharp, width: number, height: number): Sharp =>
  image.resize(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)), { fit: "fill" });

/**
 * How far apart two colours look, from 0 to 255, given their byte offsets. Brightness counts most, because JPEG smears
 * hue; hue still counts, so that red on an equally bright green is seen.
 */
export function contrast(a: Uint8Array, i: number, b: Uint8Array, j: number): number {
  const red = (a[i] ?? 0) - (b[j] ?? 0);
  const green = (a[i + 1] ?? 0) - (b[j + 1] ?? 0);
  const blue = (a[i + 2] ?? 0) - (b[j + 2] ?? 0);
  const brightness = Math.abs(77 * red + 150 * green + 29 * blue) >> 8;
  return Math.max(brightness, Math.abs(red) >> 2, Math.abs(blue) >> 2);
}

/** For each pixel, its contrast with the neighbour to the right or below, whichever is greater. */
export function edgesOf({ data, width, height }: Raster): Uint8Array {
  const edges = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const below = y + 1 < height ? 3 * width : 0;
    for (let x = 0; x < width; x++) {
      const at = 3 * (y * width + x);
      const beside = x + 1 < width ? 3 : 0;
      edges[y * width + x] = Math.max(contrast(data, at, data, at + beside), contrast(data, at, data, at + below));
    }
  }
  return edges;
}
