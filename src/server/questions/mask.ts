import sharp from "sharp";
import { clipped, grown } from "../../core/describe/gui/boxes.ts";
import type { ScreenLine } from "../../core/describe/gui/evidence.ts";
import { loadImage } from "../../evidence/image.ts";
import type { Observation } from "../../worlds/world.ts";

/** Boxes hug their letters, and an accent or a descender left outside could still be read. */
const MARGIN = 4;
const GREY = "#808080";

/** The observation with some of its lines painted over, and gone from its text. */
export async function masked(observation: Observation, isMasked: (line: ScreenLine) => boolean): Promise<Observation> {
  const { screen, image } = observation;
  const boxes = screen.lines.filter(isMasked).flatMap(({ box }) => (box ? [box] : []));
  if (boxes.length === 0) return observation;
  const rectangles = boxes
    .map((box) => clipped(grown(box, MARGIN), screen.width, screen.height))
    .map(([x, y, width, height]) => `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${GREY}"/>`);
  const size = `width="${screen.width}" height="${screen.height}"`;
  const cover = Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${rectangles.join("")}</svg>`);
  const { bytes, hash } = await loadImage(
    await sharp(image)
      .composite([{ input: cover }])
      .png()
      .toBuffer(),
  );
  return { image: bytes, screen: { ...screen, image: hash, lines: screen.lines.filter((line) => !isMasked(line)) } };
}
