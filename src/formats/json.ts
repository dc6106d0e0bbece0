import { InputError, messageOf } from "../core/errors.ts";
import { checkLimit, LIMITS } from "./limits.ts";

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\,[]{}', (sign) =>
  sign.charCodeAt(0),
);

export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** Runs before parsing, since a few megabytes of brackets can cost gigabytes as objects. */
function checkShape(text: string, what: string): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length && depth <= LIMITS.nesting.max && values <= LIMITS.values.max; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === COMMA) values++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      depth++;
      values++;
    }
  }
  checkLimit("nesting", depth, what);
  checkLimit("values", values, what);
}

/** Editors go to a line and column, where the engine reports an offset. */
function withLineAndColumn(message: string, text: string): string {
  return message.replace(/(?:in JSON )?at position (\d+).*/s, (_match, offset: string) => {
    const lines = text.slice(0, Number(offset)).split("\n");
    return `at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  });
}

/** Parses JSON within the limits, or throws an `InputError` that names `what` and the place. */
export function parseJson(text: string, what: string): unknown {
  checkShape(text, what);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.trim()) throw new InputError(`${what} is empty.`);
    throw new InputError(`${what} is not valid JSON: ${withLineAndColumn(messageOf(error), text)}`);
  }
}
