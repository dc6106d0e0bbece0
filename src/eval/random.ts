import { sha256 } from "@noble/hashes/sha2";

/** Uniform in [0, 1). */
export type Random = () => number;

/** A generator (Mulberry32) whose sequence depends only on its seed. */
export function seeded(seed: string): Random {
  let state = new DataView(sha256(seed).buffer).getInt32(0);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function pick<T>(random: Random, choices: readonly T[]): T {
  const choice = choices[Math.floor(random() * choices.length)];
  if (choice === undefined) throw new RangeError("There is nothing to pick from.");
  return choice;
}
