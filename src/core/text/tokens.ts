import { memoize } from "./memo.ts";
import type { Range } from "./range.ts";

const HAN = /\p{Script=Han}/u;
const TOKEN = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;
const ASCII = /^[\0-\x7f]*$/;

/** Lower-case words and numbers. Chinese has no spaces, so it yields overlapping pairs of characters. */
export function tokensOf(text: string): string[] {
  const lower = text.toLowerCase();
  if (ASCII.test(lower)) return lower.match(/[a-z0-9]+/g) ?? [];
  return (lower.match(TOKEN) ?? []).flatMap((token) =>
    HAN.test(token) && token.length > 2 ? [...token].slice(1).map((_, index) => token.slice(index, index + 2)) : token,
  );
}

export const distinctTokens = memoize((text) => new Set(tokensOf(text)));

/** The words of an identifier such as `sendEmail` or `mail.deliver`. */
export const wordsOfName = memoize((name): readonly string[] => tokensOf(name.replace(/([a-z])([A-Z])/g, "$1 $2")));

/** The last part of a path. */
export const baseName = (path: string): string =>
  path
    .replace(/[/\\*]+$/, "")
    .split(/[/\\]/)
    .at(-1) ?? path;

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const JOINED_BEFORE = /(?:(?!\p{Script=Han})[\p{L}\p{N}])[._@-]?$/u;
const JOINED_AFTER = /^[._@-]?(?!\p{Script=Han})[\p{L}\p{N}]/u;

/** Where `value` stands in `text` as a whole: "report.txt" is not found in "old-report.txt". */
export function findWhole(text: string, value: string): Range | undefined {
  const needle = value.trim().toLowerCase();
  if (!needle) return undefined;
  const haystack = text.toLowerCase();
  for (let start = haystack.indexOf(needle); start >= 0; start = haystack.indexOf(needle, start + 1)) {
    const end = start + needle.length;
    const joined =
      JOINED_BEFORE.test(haystack.slice(Math.max(0, start - 2), start)) ||
      JOINED_AFTER.test(haystack.slice(end, end + 2));
    if (!joined || HAN.test(needle)) return { start, end };
  }
  return undefined;
}

const QUOTED = /(?<![\p{L}\p{N}])['‘]([^\n]{1,200}?)['’](?![\p{L}\p{N}])|["“「`]([^"”」`\n]{1,200})["”」`]/gu;

export const quotedIn = (text: string): string[] =>
  [...text.matchAll(QUOTED)].map((match) => match[1] ?? match[2] ?? "");
