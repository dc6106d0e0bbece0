import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf } from "../core/errors.ts";

/** Writes a report where a flag says. It may name a pipe or a device, so it is not replaced by a rename. */
export function writeOutput(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new InputError(`${path} cannot be written: ${messageOf(error)}`);
  }
}
