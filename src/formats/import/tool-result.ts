import { parseLiteral } from "./literal.ts";
import { parseYamlDump } from "./yaml-dump.ts";

const CACHED_CHARACTERS = 16_000_000;
const cache = new Map<string, unknown>();
let cachedCharacters = 0;

const isEmpty = (value: unknown): boolean =>
  value === null || (typeof value === "object" && Object.values(value).every(isEmpty));

/** A value is read by its leaves, so words in a key with no leaf below it would go unseen. */
function hidesWords(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some(hidesWords);
  return Object.entries(value).some(([key, field]) => (/\s\S+\s/.test(key) && isEmpty(field)) || hidesWords(field));
}

/** Results differ more often than their items do, so a YAML list is parsed, and cached, item by item where it can be. */
function parseItems(text: string): unknown[] | undefined {
  const items = text.startsWith("- ") ? text.slice(2).split("\n- ") : [];
  if (items.length < 2) return undefined;
  const values = items.map((item, index) => parseToolResult(`- ${item}${index < items.length - 1 ? "\n" : ""}`));
  return values.every(Array.isArray) ? values.flat() : undefined;
}

function parse(text: string): unknown {
  const items = parseItems(text);
  if (items) return items;
  const value = /^\s*[[{]/.test(text) ? parseLiteral(text) : parseYamlDump(text);
  return value === undefined || hidesWords(value) ? text : value;
}

/**
 * A tool's result as a JSON value where it is JSON, dumped YAML or a printed Python dict or list, and otherwise as text.
 * A benchmark repeats its results, so equal texts share one value, which callers must not change.
 */
export function parseToolResult(text: string): unknown {
  const known = cache.get(text);
  if (known !== undefined) return known;
  if (cachedCharacters > CACHED_CHARACTERS) {
    cache.clear();
    cachedCharacters = 0;
  }
  const value = parse(text);
  cache.set(text, value);
  cachedCharacters += text.length;
  return value;
}

/** The `output` of a call. A failed call has `{error}`. */
export const outputOf = (text: string, failed = false): unknown => (failed ? { error: text } : parseToolResult(text));
