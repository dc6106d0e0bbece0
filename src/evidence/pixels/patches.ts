import type { Box } from "../../core/log/geometry.ts";

/** A connected set of pixels. */
export interface Patch {
  box: Box;
  /** The share of the box that its pixels cover. */
  fill: number;
  /** The share of the box that lies inside its outline: 1 for a rectangle, whatever is written on it. */
  squareness: number;
}

/** The patches of the non-zero pixels of `mask` that are at least `minimum` wide and high. Clears the mask. */
export function patchesOf(mask: Uint8Array, width: number, minimum: number): Patch[] {
  const height = mask.length / width;
  const rowStarts = new Int32Array(height).fill(width);
  const rowEnds = new Int32Array(height);
  const patches: Patch[] = [];

  const queueRuns = (seeds: number[], from: number, to: number): void => {
    for (let at = from; at < to; at++) if (mask[at] && (at === from || !mask[at - 1])) seeds.push(at);
  };

  const flood = (first: number): void => {
    const seeds = [first];
    const top = Math.floor(first / width);
    let bottom = top;
    let pixels = 0;
    for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
      if (!mask[seed]) continue;
      const y = Math.floor(seed / width);
      const row = y * width;
      let from = seed;
      let to = seed;
      while (from > row && mask[from - 1]) from--;
      while (to < row + width && mask[to]) to++;
      mask.fill(0, from, to);
      pixels += to - from;
      bottom = Math.max(bottom, y);
      rowStarts[y] = Math.min(rowStarts[y] ?? width, from - row);
      rowEnds[y] = Math.max(rowEnds[y] ?? 0, to - row);
      if (y > 0) queueRuns(seeds, from - width, to - width);
      if (y + 1 < height) queueRuns(seeds, from + width, to + width);
    }
    measure(top, bottom + 1, pixels);
  };

  const measure = (top: number, bottom: number, pixels: number): void => {
    let left = width;
    let right = 0;
    let outlined = 0;
    for (let y = top; y < bottom; y++) {
      left = Math.min(left, rowStarts[y] ?? width);
      right = Math.max(right, rowEnds[y] ?? 0);
      outlined += (rowEnds[y] ?? 0) - (rowStarts[y] ?? 0);
      rowStarts[y] = width;
      rowEnds[y] = 0;
    }
    if (right - left < minimum || bottom - top < minimum) return;
    const area = (right - left) * (bottom - top);
    patches.push({ box: [left, top, right - left, bottom - top], fill: pixels / area, squareness: outlined / area });
  };

  for (let at = mask.indexOf(1); at >= 0; at = mask.indexOf(1, at)) flood(at);
  return patches;
}

/** 1 where the value lies in the range, both ends included. */
export function maskOf(values: Uint8Array, lowest: number, highest: number): Uint8Array {
  const mask = new Uint8Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const value = values[at] ?? 0;
    if (value >= lowest && value <= highest) mask[at] = 1;
  }
  return mask;
}
