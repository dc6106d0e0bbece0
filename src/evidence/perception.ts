import pLimit from "p-limit";
import { scaled } from "../core/describe/gui/boxes.ts";
import type { GuiEvidence, ScreenEvidence } from "../core/describe/gui/evidence.ts";
import { InputError, messageOf } from "../core/errors.ts";
import type { Action } from "../core/log/actions.ts";
import { centreOf, type Point } from "../core/log/geometry.ts";
import type { Region } from "../formats/scenario.ts";
import { examinePoint } from "./examine.ts";
import { examineFocus, type Focus, leavesTerminal } from "./focus.ts";
import type { LoadedImage } from "./image.ts";
import { type Layout, layoutOf, type SeenRegion } from "./layout/layout.ts";
import { bestLabel } from "./locate.ts";
import { createScanCache } from "./ocr/cache.ts";
import { createOcrEngine, type OcrEngine, WORKERS } from "./ocr/engine.ts";
import { checkLanguages } from "./ocr/languages.ts";
import { lensOn, RECIPE, scanScreen } from "./ocr/scan.ts";
import { regionsOf } from "./regions.ts";
import { screenLinesOf } from "./screen-lines.ts";

/** A screenshot, and what its author says about it. */
export interface ScreenSource {
  image: LoadedImage;
  /** Image pixels to a CSS pixel. Without it, the size of the letters decides. */
  scale?: number;
  url?: string;
  title?: string;
  regions?: SeenRegion[];
  /** Tesseract codes. The default is `eng`. */
  languages?: string[];
}

/** Reads screenshots. A failure of OCR becomes `error` in the evidence; only bad input throws. */
export interface Perception {
  readScreen(source: ScreenSource): Promise<ScreenEvidence>;
  /** What an action would hit. Throws an `InputError` for a point off the screen. */
  examine(source: ScreenSource, action: Action, focus?: Focus): Promise<Omit<GuiEvidence, "screen">>;
  /** Where keys go after a click. */
  focusAfter(source: ScreenSource, target: Omit<GuiEvidence, "screen">): Promise<Focus | undefined>;
  proposeRegions(source: ScreenSource): Promise<Region[]>;
  /** The centre of the control that a label, or a sentence about it, names. */
  locate(source: ScreenSource, label: string): Promise<Point | undefined>;
  close(): Promise<void>;
}

export interface PerceptionOptions {
  /** Where scans are kept between processes. */
  cacheDir?: string;
  engine?: OcrEngine;
}

export function createPerception({ cacheDir, engine = createOcrEngine() }: PerceptionOptions = {}): Perception {
  const cache = createScanCache(cacheDir);
  // A scan holds its screenshot unpacked, so no more start than there are workers to finish them.
  const inTurn = pLimit(WORKERS);
  const layouts = new WeakMap<ScreenSource, Layout>();
  const jobOf = ({ image, languages }: ScreenSource) => ({ engine, image, languages: checkLanguages(languages) });

  async function layoutFor(source: ScreenSource): Promise<Layout> {
    const known = layouts.get(source);
    if (known) return known;
    const job = jobOf(source);
    const key = [source.image.hash, RECIPE, job.languages.join("+"), source.scale ?? "auto"].join("-");
    const layout = layoutOf(
      await cache(key, () => inTurn(scanScreen, job, source.scale)),
      source.image,
      source.regions,
    );
    layouts.set(source, layout);
    return layout;
  }

  /** When OCR fails, the regions are all that is known. */
  const unread = ({ image, scale = 1, regions }: ScreenSource) =>
    layoutOf({ scale, words: [], surfaces: [] }, image, regions);

  return {
    async readScreen(source) {
      const { image, url, title } = source;
      const screen = {
        image: image.hash,
        width: image.width,
        height: image.height,
        ...(url && { url }),
        ...(title && { title }),
      };
      try {
        const layout = await layoutFor(source);
        return { ...screen, scale: layout.scale, lines: screenLinesOf(layout) };
      } catch (error) {
        return { ...screen, error: failureOf(error), lines: screenLinesOf(unread(source)) };
      }
    },

    async examine(source, action, focus) {
      const point = pointOf(action, source.image);
      const target = { action, ...(source.url && { url: source.url }) };
      try {
        if (action.type === "type" || action.type === "key")
          return { ...target, ...examineFocus(await layoutFor(source), focus) };
        if (!point || (action.type !== "click" && action.type !== "drag")) return target;
        const layout = await layoutFor(source);
        return { ...target, ...(await examinePoint(layout, point, lensOn(jobOf(source), layout.scale))) };
      } catch (error) {
        return { ...target, error: failureOf(error) };
      }
    },

    async focusAfter(source, { action, control }) {
      const point = pointOf(action, source.image);
      const layout = await layoutFor(source).catch(() => unread(source));
      return point && { point, control, tabs: 0, leftTerminal: leavesTerminal(layout, point) };
    },

    proposeRegions: async (source) => regionsOf(await layoutFor({ ...source, regions: undefined })),

    async locate(source, label) {
      const layout = await layoutFor(source).catch(() => unread(source));
      const found = bestLabel(
        label,
        layout.elements.map((element) => ({ ...element, text: element.caption ?? element.text })),
      );
      return found && centreOf(scaled(found.box, layout.scale));
    },

    close: () => engine.close(),
  };
}

function failureOf(error: unknown): string {
  if (error instanceof InputError) throw error;
  return `OCR failed: ${messageOf(error)}`;
}

/** The point at which an action lands. */
function pointOf(action: Action, { width, height }: LoadedImage): Point | undefined {
  const onScreen = (x: number, y: number): Point => {
    if (x >= 0 && y >= 0 && x <= width && y <= height) return { x, y };
    throw new InputError(
      `The point (${x}, ${y}) is off the screen, which is ${width} by ${height} pixels. Give x and y in image pixels, from the top left.`,
    );
  };
  if (action.type !== "click" && !("x" in action)) return undefined;
  if (action.x === undefined || action.y === undefined) {
    throw new InputError("A click by selector needs a live page. On a screenshot, give x and y.");
  }
  const start = onScreen(action.x, action.y);
  return action.type === "drag" ? onScreen(action.toX, action.toY) : start;
}
