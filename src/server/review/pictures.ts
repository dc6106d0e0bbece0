import sharp from "sharp";
import type { Box } from "../../core/log/geometry.ts";
import { type LoadedImage, loadImage } from "../../evidence/image.ts";

/** Accents and descenders can stand outside a line's box. */
const MARGIN = 3;
/** Visible on light and dark screens alike. */
const COVER = "#52525b";
const PAGE_QUALITY = 72;
/** Larger than any pane of the inspector, and within what WebP can hold. */
const LARGEST_ON_A_PAGE = { width: 2560, height: 16_000, fit: "inside", withoutEnlargement: true } as const;

/** The screenshot with the boxes painted over, and without its metadata. `width` is the screen's, in the boxes' units. */
export async function covered(bytes: Uint8Array, boxes: Box[], width: number): Promise<LoadedImage> {
  const { data, info } = await sharp(bytes)
    .removeAlpha()
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const scale = info.width / width;
  const colour = Buffer.from(COVER.slice(1), "hex");
  const within = (value: number, size: number) => Math.min(size, Math.max(0, Math.round(value * scale)));
  for (const [x, y, boxWidth, boxHeight] of boxes) {
    const [left, right] = [within(x - MARGIN, info.width), within(x + boxWidth + MARGIN, info.width)];
    const bottom = within(y + boxHeight + MARGIN, info.height);
    for (let row = within(y - MARGIN, info.height); row < bottom; row++) {
      data.fill(colour, (row * info.width + left) * info.channels, (row * info.width + right) * info.channels);
    }
  }
  return loadImage(await sharp(data, { raw: info }).png().toBuffer());
}

/** A screenshot as an exported page holds it. */
export async function dataUrlOf(bytes: Uint8Array): Promise<string> {
  const webp = await sharp(bytes).resize(LARGEST_ON_A_PAGE).webp({ quality: PAGE_QUALITY, preset: "text" }).toBuffer();
  return `data:image/webp;base64,${webp.toString("base64")}`;
}
