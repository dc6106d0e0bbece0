import sharp from "sharp";
import type { Action } from "../../core/log/actions.ts";
import { GRID_1000, type Size, tiledSize, toScreen } from "../../formats/computer-use/coordinates.ts";
import type { ModelCall } from "../../formats/run.ts";
import type { CoordinateSpace } from "../../models/spec.ts";
import type { Observation } from "../../worlds/world.ts";

/** A screenshot as a model is shown it. */
export interface Frame {
  png: Buffer;
  /** The range of the model's coordinates. */
  range: Size;
  /** The space, and the size of the image sent. */
  coordinates: ModelCall["coordinates"];
  toScreen(action: Action): Action;
}

/** Anthropic's limits, the tightest of the providers. Past them a server shrinks the image, and every point is off. */
const LONGEST_EDGE = 1568;
const MOST_TILES = 1568;
const TILE = 28;

/** Inside the limits of Ollama, vLLM and llama.cpp alike, so that none of them resizes again. */
const RESIZED_LIMITS = { factor: TILE, fewest: 1024, most: 2048 };

function fitted({ width, height }: Size): Size {
  const longest = Math.max(width, height);
  for (let edge = Math.min(longest, LONGEST_EDGE); ; edge--) {
    const scaled = (side: number) => Math.max(1, Math.round((side * edge) / longest));
    const size = { width: scaled(width), height: scaled(height) };
    if (Math.ceil(size.width / TILE) * Math.ceil(size.height / TILE) <= MOST_TILES) return size;
  }
}

export async function frameOf({ image, screen }: Observation, space: CoordinateSpace): Promise<Frame> {
  const sent = space === "resized" ? tiledSize(screen, RESIZED_LIMITS) : fitted(screen);
  const range = space === "grid-1000" ? GRID_1000 : sent;
  const png = await sharp(image)
    .flatten({ background: "white" })
    .resize({ ...sent, fit: "fill" })
    .png()
    .toBuffer();
  return { png, range, coordinates: { space, ...sent }, toScreen: (action) => toScreen(action, range, screen) };
}
