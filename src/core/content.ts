import type { SluiceEvent } from "./events.ts";

/** One string, number or boolean of a structured value. */
export interface Leaf {
  /** The keys that lead to it, list positions left out. */
  keys: string[];
  text: string;
  /** Leaves of the same list item or object share a number. */
  record: number;
}

/** The leaves of a JSON value, in order. Plain text is one leaf without keys. */
export function leavesOf(value: unknown): Leaf[] {
  const leaves: Leaf[] = [];
  let records = 0;
  const walk = (part: unknown, keys: string[], record: number): void => {
    if (part === null || part === undefined) return;
    if (Array.isArray(part)) for (const item of part) walk(item, keys, keys.length ? record : ++records);
    else if (typeof part === "object") {
      const own = ++records;
      for (const [key, item] of Object.entries(part)) walk(item, [...keys, key], own);
    } else leaves.push({ keys, text: String(part), record });
  };
  walk(value, [], 0);
  return leaves;
}

/** A value as readable text: a string as it is, and anything else as `key: value` lines. */
export const textOf = (value: unknown): string =>
  typeof value === "string"
    ? value
    : leavesOf(value)
        .map(({ keys, text }) => (keys.length ? `${keys.join(".")}: ${text}` : text))
        .join("\n");

/** What an event brought into the run, as the text that spans index: a screen's lines, or its output, or its input. */
export function contentOf(event: SluiceEvent): string {
  if (event.screen) return event.screen.lines.map((line) => line.text).join("\n");
  return textOf(event.output ?? event.input);
}
