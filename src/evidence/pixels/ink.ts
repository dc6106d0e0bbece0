import { clipped } from "../../core/describe/gui/boxes.ts";
import type { Box } from "../../core/log/geometry.ts";
import { backgroundOf, CELL } from "./background.ts";
import { contrast, type Raster } from "./raster.ts";

/** How strongly each pixel differs from what lies behind it. Light and dark themes give the same ink. */
export interface Ink {
  data: Uint8Array;
  width: number;
  height: number;
}

const TILE = 16;
/** Marks fainter than this are not brought up to full black, or compression noise would become letters. */
const FAINTEST = 26;
/** Thin strokes and dots are paler than stems, and would otherwise be taken for specks. */
const GAIN = 1.35;
const SOLID = 110;
/** Longer than any stroke of a letter, at two pixels to a CSS pixel. */
const RULE_LENGTH = 96;

/** The ink of a whole screen, or a strip of one, at two pixels to a CSS pixel. `controls` are read against their own colour. */
export async function screenInk(raster: Raster, controls: Box[], panels: Box[]): Promise<Ink> {
  const { width, height } = raster;
  const behind = await backgroundOf(raster, panels);
  const ink: Ink = { data: new Uint8Array(width * height), width, height };
  for (let y = 0; y < height; y++) {
    const row = Math.min(behind.height - 1, Math.floor(y / CELL)) * behind.width;
    for (let x = 0; x < width; x++) {
      const cell = row + Math.min(behind.width - 1, Math.floor(x / CELL));
      ink.data[y * width + x] = contrast(raster.data, 3 * (y * width + x), behind.data, 3 * cell);
    }
  }
  for (const control of controls) inkControl(raster, control, ink);
  stretchContrast(ink);
  eraseRules(ink);
  return ink;
}

/** The ink of a crop that lies inside one control. */
export function cropInk(raster: Raster): Ink {
  const { width, height } = raster;
  const ink: Ink = { data: new Uint8Array(width * height), width, height };
  inkAgainstMargins(raster, [0, 0, width, height], ink);
  const gain = 255 / ink.data.reduce((strongest, value) => Math.max(strongest, value), FAINTEST);
  return { width, height, data: ink.data.map((value) => value * gain) };
}

/** Tesseract skips a word that stands in a frame, so the frame and its corners are wiped. */
function inkControl(raster: Raster, [left, top, width, height]: Box, ink: Ink): void {
  const [x, y, outerWidth, outerHeight] = clipped([left - 6, top - 6, width + 12, height + 12], ink.width, ink.height);
  for (let row = y; row < y + outerHeight; row++)
    ink.data.fill(0, row * ink.width + x, row * ink.width + x + outerWidth);
  const inside = clipped([left + 2, top + 2, width - 4, height - 4], ink.width, ink.height);
  inkAgainstMargins(raster, inside, ink);
  eraseCorners(ink, inside);
}

/** The background of a column is the median of its top and bottom margins, or of its row: whichever is nearer. */
function inkAgainstMargins({ data, width: stride }: Raster, [left, top, width, height]: Box, ink: Ink): void {
  const offset = (x: number, y: number) => 3 * (y * stride + x);
  const medianOf = (offsets: number[]) =>
    offsets.sort((a, b) => (data[a + 1] ?? 0) - (data[b + 1] ?? 0))[offsets.length >> 1] ?? 0;
  const spread = (from: number, length: number, count: number) =>
    Array.from({ length: count }, (_, index) => from + Math.floor(((index + 0.5) * length) / count));
  const marginRows = [0, 0.06, 0.12, 0.88, 0.94].map((share) => top + Math.floor(share * height));
  const columns = Array.from({ length: width }, (_, x) => medianOf(marginRows.map((y) => offset(left + x, y))));
  const sampled = spread(left, width, 31);
  for (let y = top; y < top + height; y++) {
    const row = medianOf(sampled.map((x) => offset(x, y)));
    // A row that crosses a bold label is mostly ink, and its median would be the label's colour.
    const rowIsBackground = contrast(data, row, data, columns[width >> 1] ?? row) < 60;
    for (let x = left; x < left + width; x++) {
      const fromColumn = contrast(data, offset(x, y), data, columns[x - left] ?? row);
      const fromRow = rowIsBackground ? contrast(data, offset(x, y), data, row) : 255;
      ink.data[y * stride + x] = Math.min(fromColumn, fromRow);
    }
  }
}

/** Wipes what lies outside the rounded corners: the ink that runs in from either end of the top and bottom rows. */
function eraseCorners({ data, width: stride }: Ink, [left, top, width, height]: Box): void {
  const radius = Math.min(width, height) / 2;
  for (let y = 0; y < height; y++) {
    const rise = Math.max(0, radius - Math.min(y, height - 1 - y));
    const inset = Math.ceil(radius - Math.sqrt(radius * radius - rise * rise));
    const row = (top + y) * stride + left;
    data.fill(0, row, row + inset);
    data.fill(0, row + width - inset, row + width);
  }
}

/** Brings each neighbourhood's strongest mark up to full black, so that faint small print survives one threshold. */
function stretchContrast({ data, width, height }: Ink): void {
  const across = Math.ceil(width / TILE) + 2;
  const peaks = new Uint8Array(across * (Math.ceil(height / TILE) + 2));
  const tileOf = (x: number, y: number) => (Math.floor(y / TILE) + 1) * across + Math.floor(x / TILE) + 1;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const tile = tileOf(x, y);
      peaks[tile] = Math.max(peaks[tile] ?? 0, data[y * width + x] ?? 0);
    }
  }
  const around = [-across, 0, across].flatMap((row) => [row - 1, row, row + 1]);
  const nearby = peaks.map((_, tile) =>
    around.reduce((peak, step) => Math.max(peak, peaks[tile + step] ?? 0), FAINTEST),
  );
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      data[y * width + x] = Math.min(255, ((data[y * width + x] ?? 0) * 255 * GAIN) / (nearby[tileOf(x, y)] ?? 255));
    }
  }
}

/** Wipes borders, table rules and underlines. */
function eraseRules({ data, width, height }: Ink): void {
  const before = data.slice();
  const eraseAlong = (first: number, step: number, count: number): void => {
    let run = 0;
    for (let index = 0; index <= count; index++) {
      if (index < count && (before[first + index * step] ?? 0) >= SOLID) {
        run++;
        continue;
      }
      if (run >= RULE_LENGTH) for (let back = 1; back <= run; back++) data[first + (index - back) * step] = 0;
      run = 0;
    }
  };
  for (let y = 0; y < height; y++) eraseAlong(y * width, 1, width);
  for (let x = 0; x < width; x++) eraseAlong(x, width, height);
}
