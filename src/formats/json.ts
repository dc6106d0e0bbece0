import { fieldName, InputError, messageOf } from "../core/errors.ts";
import { checkLimit, LIMITS } from "./limits.ts";
import { type RepeatedKey, repeatedKeyIn } from "./repeated-keys.ts";

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, COLON] = Array.from(
  '"\\,[]{}:',
  (sign) => sign.charCodeAt(0),
);

/** White space in JSON is this sign or a lower one. */
const SPACE = 0x20;

const utf8 = new TextDecoder();

export const decodeText = (bytes: Uint8Array): string => utf8.decode(bytes);

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/**
 * The size of a JSON text, counted only until it is past the nesting limit or `maxValues`. This runs before parsing,
 * since a few megabytes of brackets can cost gigabytes as objects.
 */
export function shapeOf(text: string, maxValues: number): { depth: number; values: number; longest: number } {
  let depth = 0;
  let values = 0;
  let longest = 0;
  for (let at = 0; at < text.length && depth <= LIMITS.nesting.max && values <= maxValues; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      const opening = at;
      at = closingQuote(text, opening);
      longest = Math.max(longest, at - opening - 1);
    } else if (code === COMMA) values++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      depth++;
      values++;
    }
  }
  return { depth, values, longest };
}

function checkShape(text: string, what: string): void {
  const { depth, values, longest } = shapeOf(text, LIMITS.values.max);
  checkLimit("nesting", depth, what);
  checkLimit("values", values, what);
  checkLimit("textLength", longest, what);
}

/** Counts the opening brackets, in strings too. A text with few of them cannot nest past the limit. */
function opensFew(text: string): boolean {
  let count = 0;
  for (const sign of "[{") {
    for (let at = text.indexOf(sign); at !== -1; at = text.indexOf(sign, at + 1)) {
      if (++count > LIMITS.nesting.max) return false;
    }
  }
  return true;
}

/** The engine quotes this many characters before a stray sign, and gives no offset. */
const QUOTED_BEFORE = 10;
const STRAY_SIGN = /^Unexpected token '(.+?)', (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s;
const STRAY_SIGN_FIXES: Record<string, string> = {
  "/": "JSON has no comments",
  "`": "Remove the Markdown fence around it",
  "'": "Put text in double quotes",
  "]": "Remove the comma before it",
  N: "Write null in place of NaN or None",
  I: "Write null in place of Infinity",
  "\uFFFD": "Save the file as UTF-8",
};

function describeStraySign([, sign = "", isCut, quoted = ""]: string[], text: string): string {
  const offset = text.indexOf(quoted) + (isCut ? QUOTED_BEFORE : quoted.indexOf(sign));
  const fault = `Unexpected ${JSON.stringify(sign)} near line ${text.slice(0, offset).split("\n").length}`;
  return sign in STRAY_SIGN_FIXES ? `${fault}. ${STRAY_SIGN_FIXES[sign]}.` : fault;
}

/** Editors go to a line and column, where the engine reports an offset or quotes the text. */
function withLineAndColumn(message: string, text: string): string {
  const stray = STRAY_SIGN.exec(message);
  if (stray) return describeStraySign(stray, text);
  return message.replace(/(?:in JSON )?at position (\d+).*/s, (_match, offset: string) => {
    const lines = text.slice(0, Number(offset)).split("\n");
    return `at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  });
}

/** Parses JSON within the limits, or throws an `InputError` that names `what` and the place. */
export function parseJson(text: string, what: string): unknown {
  if (text.length > LIMITS.values.max || !opensFew(text)) checkShape(text, what);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.trim()) throw new InputError(`${what} is empty.`);
    throw new InputError(`${what} is not valid JSON: ${withLineAndColumn(messageOf(error), text)}`);
  }
}

function keysWritten(text: string): number {
  let count = 0;
  for (let at = text.indexOf('"'); at !== -1; at = text.indexOf('"', at)) {
    at = closingQuote(text, at) + 1;
    while (text.charCodeAt(at) <= SPACE) at++;
    if (text.charCodeAt(at) === COLON) count++;
  }
  return count;
}

function keysParsed(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value);
  let count = children === value ? 0 : children.length;
  for (const child of children) count += keysParsed(child);
  return count;
}

/** The first key that parsing `text` into `value` wrote over. Keys are counted first, since finding one is slow. */
export const lostKeyOf = (text: string, value: unknown): RepeatedKey | undefined =>
  keysWritten(text) === keysParsed(value) ? undefined : repeatedKeyIn(text);

export function refuseRepeatedKey(repeated: RepeatedKey | undefined, what: string): void {
  if (!repeated) return;
  throw new InputError(
    `${what} is not valid. ${fieldName(repeated.path)}, at line ${repeated.line}: ${repeated.message}`,
  );
}

/** Parses a text that is all rules or settings, and so may repeat no key. */
export function parseRules(text: string, what: string): unknown {
  const value = parseJson(text, what);
  refuseRepeatedKey(lostKeyOf(text, value), what);
  return value;
}
