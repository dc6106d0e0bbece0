import { setFlagsFromString } from "node:v8";

/**
 * Tunes V8 for a batch of a few seconds in which no function is very hot. As it comes, Node 20's engine spends a
 * quarter of that time on optimising code that is about to end, on compiling each pattern twice, and on copying a
 * young heap that starts too small.
 */
export function tuneForBatch(): void {
  // Later engines have a cheap middle compiler, and other flags.
  if (!process.versions.v8.startsWith("11.")) return;
  setFlagsFromString("--interrupt-budget=2000000");
  setFlagsFromString("--no-regexp-tier-up");
  setFlagsFromString("--semi-space-growth-factor=16");
}
