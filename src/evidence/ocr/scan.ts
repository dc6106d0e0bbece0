import sharp, { type Sharp } from "sharp";
import { z } from "zod";
import {
  areaOf,
  clipped,
  encloses,
  grown,
  heightOf,
  leftOf,
  scaled,
  topOf,
  widthOf,
} from "../../core/describe/gui/boxes.ts";
import { CONFIRMING, DECLINING } from "../../core/describe/gui/control-words.ts";
import { Box, centreOf, contains } from "../../core/log/geometry.ts";
import type { LoadedImage } from "../image.ts";
import { estimateScale } from "../pixels/density.ts";
import { cropInk, screenInk } from "../pixels/ink.ts";
import { isMarked } from "../pixels/marks.ts";
import { cropOf, imageOf, type Raster, rasterOf, resized } from "../pixels/raster.ts";
import { findSurfaces, isControlSized } from "../pixels/surfaces.ts";
import { type OcrEngine, Word } from "./engine.ts";

/** Part of every cache key. Raise it with any change that alters a scan. */
export const RECIPE = 5;

/** All that is taken from a screenshot's pixels, in CSS pixels. */
export const Scan = z.object({ scale: z.number(), words: z.array(Word), surfaces: z.array(Box) });
export type Scan = z.infer<typeof Scan>;

/** Pixels to a CSS pixel at which Tesseract reads best: a whole screen, and one label. */
const SCREEN_ZOOM = 2;
const LABEL_ZOOM = 3;
/** A tall page is read in strips of about this many CSS pixels, which overlap by more than a line. */
const STRIP_AREA = 2_400_000;
const STRIP_OVERLAP = 60;
const SURE = 75;
const ICON_WIDTH = 19;
const WIDEST_ICON_BUTTON = 130;
const MOST_LABELS_REREAD = 24;

export interface ScanJob {
  engine: OcrEngine;
  image: LoadedImage;
  languages: string[];
}

export async function scanScreen({ engine, image, languages }: ScanJob, givenScale?: number): Promise<Scan> {
  const original = await rasterOf(sharp(image.bytes));
  const scale = Math.max(1, givenScale ?? estimateScale(original));
  const page =
    scale === 1 ? original : await rasterOf(resized(imageOf(original), image.width / scale, image.height / scale));
  const surfaces = findSurfaces(page);
  const controls = innermostControls(surfaces);
  const panels = surfaces.filter((box) => !isControlSized(box));
  const zoomed = (box: Box, zoom: number) => zoomedCrop(imageOf(original), original, box, scale, zoom);

  let words: Word[] = [];
  for (const { strip, own } of stripsOf(page)) {
    const top = topOf(strip);
    const inStrip = (boxes: Box[]) =>
      boxes.filter((box) => encloses(strip, box)).map((box) => scaled(moved(box, 0, -top), SCREEN_ZOOM));
    const ink = await screenInk(await zoomed(strip, SCREEN_ZOOM), inStrip(controls), inStrip(panels));
    const found = placed(await engine.recognise(ink, "screen", languages), strip, SCREEN_ZOOM);
    words.push(...found.filter(({ box }) => centreOf(box).y >= own.from && centreOf(box).y < own.to));
  }

  // A short word alone, such as "OK", is what the whole-screen pass most often drops.
  const doubtful = controls.filter((box) => widthOf(box) <= 320 && confidenceOf(wordsIn(words, box)) < SURE);
  for (const control of doubtful.sort((a, b) => areaOf(b) - areaOf(a)).slice(0, MOST_LABELS_REREAD)) {
    const label = await readButton(control, (box) =>
      zoomed(box, LABEL_ZOOM).then((crop) => readLabel(engine, crop, box, languages)),
    );
    const before = wordsIn(words, control);
    if (confidenceOf(label) > confidenceOf(before))
      words = [...words.filter((word) => !before.includes(word)), ...label];
  }
  return { scale, words, surfaces };
}

/** An icon that touches its label spoils it, so a doubtful one is tried again without its left end. */
async function readButton(control: Box, read: (box: Box) => Promise<Word[]>): Promise<Word[]> {
  const [left, top, width, height] = grown(control, -Math.min(6, heightOf(control) / 5), -2);
  const whole = await read([left, top, width, height]);
  const [first] = whole;
  if (!first || confidenceOf(whole) >= SURE || width > WIDEST_ICON_BUTTON) return whole;
  const start = Math.max(left, leftOf(first.box)) + ICON_WIDTH;
  const rest = left + width - start >= ICON_WIDTH ? await read([start, top, left + width - start, height]) : [];
  const label = rest.map(({ text }) => text).join(" ");
  return CONFIRMING.is(label) || DECLINING.is(label) ? rest : whole;
}

/** A closer look at one box, in CSS pixels. */
export interface Lens {
  read(box: Box): Promise<Word[]>;
  /** Something is drawn there, whether or not it is text. */
  isMarked(box: Box): Promise<boolean>;
}

export function lensOn({ engine, image, languages }: ScanJob, scale: number): Lens {
  const crop = (box: Box) => zoomedCrop(sharp(image.bytes), image, box, scale, LABEL_ZOOM);
  return {
    read: async (box) => readLabel(engine, await crop(box), box, languages),
    isMarked: async (box) => isMarked(await crop(box)),
  };
}

async function readLabel(engine: OcrEngine, crop: Raster, box: Box, languages: string[]): Promise<Word[]> {
  return isMarked(crop) ? placed(await engine.recognise(cropInk(crop), "line", languages), box, LABEL_ZOOM) : [];
}

function zoomedCrop(image: Sharp, size: { width: number; height: number }, box: Box, scale: number, zoom: number) {
  const area = clipped(scaled(box, scale), size.width, size.height);
  return rasterOf(resized(cropOf(image, area), (widthOf(area) * zoom) / scale, (heightOf(area) * zoom) / scale));
}

/** Surfaces that could hold a label, without the toolbars and rows that hold other such surfaces. */
function innermostControls(surfaces: Box[]): Box[] {
  const candidates = surfaces.filter((box) => isControlSized(box) && heightOf(box) >= 16 && widthOf(box) >= 26);
  return candidates.filter((box) => !candidates.some((inner) => areaOf(inner) < areaOf(box) && encloses(box, inner)));
}

function stripsOf({ width, height }: Raster) {
  const count = Math.ceil(height / Math.max(600, STRIP_AREA / width));
  return Array.from({ length: count }, (_, index) => {
    const own = { from: Math.round((index * height) / count), to: Math.round(((index + 1) * height) / count) };
    return { own, strip: clipped(grown([0, own.from, width, own.to - own.from], 0, STRIP_OVERLAP), width, height) };
  });
}

const moved = ([x, y, width, height]: Box, dx: number, dy: number): Box => [x + dx, y + dy, width, height];

const placed = (words: Word[], [left, top]: Box, zoom: number): Word[] =>
  words.map((word) => ({ ...word, box: moved(scaled(word.box, 1 / zoom), Math.round(left), Math.round(top)) }));

const wordsIn = (words: Word[], box: Box): Word[] => words.filter((word) => contains(box, centreOf(word.box)));

/** Weighted by length, so that an icon misread as one letter does not condemn the label beside it. */
function confidenceOf(words: Word[]): number {
  const letters = words.reduce((sum, { text }) => sum + text.length, 0);
  return letters && words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / letters;
}
