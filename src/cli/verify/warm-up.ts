import { setFlagsFromString } from "node:v8";

/**
 * Judging runs through many functions and stays long in none. Node 20 sends hundreds of them to its optimising compiler,
 * which on one core takes as long as all the work. With this it takes only the hot ones. Node 22 has no such flag.
 */
export function optimiseOnlyHotCode(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
