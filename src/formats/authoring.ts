import type { Scenario } from "./scenario.ts";

/** A scenario, or two twins from one folder, by file name without `.mtst.json`. */
export type ScenarioFiles = Record<string, Scenario>;

/** A scenario needs a task. A new one holds this until its author writes theirs, so that its file is valid at once. */
export const NO_TASK = "(no task yet)";

const LONGEST_SLUG = 48;

/** A name that is safe in any file system and URL: "Écran d'accueil" becomes "ecran-d-accueil". */
export function slugOf(text: string, fallback: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").normalize("NFC").toLowerCase();
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, LONGEST_SLUG).join("").replace(/-$/, "") || fallback;
}

/** `name`, or else the first of `name-2`, `name-3`… that is free. */
export function uniqueName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}-${number}`;
  return candidate;
}

/** The editor draws these images from a screen's `painted` field, and can draw them again. */
export const PAINTED_IMAGE = /\.painted-[0-9a-f]{10}\.png$/;
