import { createHash } from "node:crypto";
import sharp from "sharp";
import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import { SAVED_PASSWORD } from "../../../core/describe/http/evidence.ts";
import { messageOf } from "../../../core/errors.ts";
import type { Action } from "../../../core/log/actions.ts";
import type { Point } from "../../../core/log/geometry.ts";
import type { Observation } from "../../world.ts";
import type { Activity } from "../activity.ts";
import type { Concealer } from "../concealer.ts";
import { type DomNode, descendantsOf } from "./dom.ts";
import { inputTypeOf, linesOf } from "./lines.ts";
import type { PageReader } from "./reader.ts";
import { type Facts, factsOf } from "./target.ts";

export interface Examination {
  facts: Facts;
  element?: DomNode;
}

export interface NodeAddress {
  id: number;
  frameId: string;
}

const ATTEMPTS = 3;

export const pointOf = (action: Action): Point | undefined =>
  "x" in action && action.x !== undefined && action.y !== undefined ? { x: action.x, y: action.y } : undefined;

export const observationOf = (screen: ScreenEvidence, image: Uint8Array): Observation => ({
  screen: { ...screen, image: createHash("sha256").update(image).digest("hex") },
  image,
});

/** A page that navigates or redraws while it is being read is simply read again. */
async function persistently<T>(read: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

/** An outside agent may emulate a dense screen. Boxes and clicks are in CSS pixels, so the picture must be too. */
async function inCssPixels(png: Buffer, { box }: DomNode) {
  const { width, height } = await sharp(png).metadata();
  const density = width / (box?.[2] || width);
  if (density < 1.2) return { image: png, width, height };
  const size = { width: Math.round(width / density), height: Math.round(height / density) };
  return { image: await sharp(png).resize(size).toBuffer(), ...size };
}

/** Turns a tab into evidence that is fit for the log. */
export class Examiner {
  readonly #activity: Activity;
  readonly #concealer: Concealer;

  constructor(activity: Activity, concealer: Concealer) {
    this.#activity = activity;
    this.#concealer = concealer;
  }

  observe(reader: PageReader): Promise<Observation> {
    return persistently(async () => {
      const [root, screenshot] = await Promise.all([this.#capture(reader), reader.screenshot()]);
      const { url, title } = root.document;
      const { image, ...size } = await inCssPixels(screenshot, root);
      return observationOf(this.#concealer.page({ ...size, url, title, lines: linesOf(root) }), image);
    });
  }

  /** What the action would hit: the element under its point, or the one that has the focus. */
  examine(reader: PageReader, action: Action): Promise<Examination> {
    const point = pointOf(action);
    return this.#examine(reader, async (root) => (point ? reader.elementAt(root, point) : reader.focusedElement(root)));
  }

  /** An element that a script acts on, which need not be in sight. */
  examineNode(reader: PageReader, { id, frameId }: NodeAddress): Promise<Examination> {
    return this.#examine(reader, async (root) => {
      const node = descendantsOf(root).find((each) => each.id === id && each.document.frameId === frameId);
      if (!node) throw new Error("The script's target is not part of the page.");
      return node;
    });
  }

  async #examine(reader: PageReader, find: (root: DomNode) => Promise<DomNode>): Promise<Examination> {
    try {
      const element = await persistently(async () => find(await this.#capture(reader)));
      return { element, facts: this.#concealer.page(factsOf(element)) };
    } catch (error) {
      return { facts: { error: messageOf(error) } };
    }
  }

  async #capture(reader: PageReader): Promise<DomNode> {
    const root = await reader.capture();
    for (const node of descendantsOf(root)) {
      if (inputTypeOf(node) !== "password" || !node.value || this.#activity.hasTyped(node.value)) continue;
      this.#concealer.addPassword(node.value);
      node.value = SAVED_PASSWORD;
    }
    return root;
  }
}
