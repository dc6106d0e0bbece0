import { gunzipSync } from "node:zlib";
import { fieldName, InputError, messageOf } from "../../core/errors.ts";
import { isRecord } from "../../core/log/content.ts";
import { errorCode } from "../files.ts";
import { lostKeyOf, parseJson, shapeOf } from "../json.ts";
import { checkLimit, LIMITS } from "../limits.ts";

/** A file's JSON. JSON Lines give a list. */
export interface Document {
  value: unknown;
  /** Lines that are not JSON, and values that a repeated key hides. */
  unread: string[];
  /** What was not read lies inside `value`, in any of its logs. */
  isAmbiguous?: boolean;
}

export function withoutGzip(bytes: Uint8Array, what: string): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes.max });
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") checkLimit("fileBytes", Infinity, `${what}, once unpacked,`);
    throw new InputError(`${what} is not a readable gzip file (${messageOf(error)}). Pack or download it again.`);
  }
}

const STRING_OR_NOT_A_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** Parsers disagree on which value of a repeated key counts, so the agent's harness may have acted on the other. */
export function parseWhole(text: string, what: string): Document {
  const value = parseJson(text, what);
  const { path } = lostKeyOf(text, value) ?? {};
  if (!path) return { value, unread: [] };
  return {
    value,
    unread: [`The key ${fieldName(path)} is repeated, so one of its values was not read.`],
    isAmbiguous: true,
  };
}

/** Python writes `NaN` and `Infinity`, which JSON lacks. They are read as null. */
export function parseLogJson(text: string, what: string): Document {
  try {
    return parseWhole(text, what);
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    return parseWhole(
      text.replace(STRING_OR_NOT_A_NUMBER, (token) => (token.startsWith('"') ? token : "null")),
      what,
    );
  }
}

/** Each line is small, so the limits are checked on the whole text, before any line is parsed. */
function checkLines(text: string, what: string): void {
  const opening = /^[ \t]*\S/gm;
  let lines = 0;
  while (opening.test(text)) checkLimit("events", ++lines, what);
  if (text.length > LIMITS.values.max) checkLimit("values", shapeOf(text, LIMITS.values.max).values, what);
}

export function parseLines(text: string, what: string): Document & { value: unknown[] } {
  checkLines(text, what);
  const value: unknown[] = [];
  const unread: string[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    try {
      const entry = /^\s*[[{]/.test(line) ? parseLogJson(line, what) : undefined;
      if (!entry) unread.push(`Line ${index + 1} is not JSON, and was not read.`);
      // A line may be a log of its own, which must not be judged by half of it.
      else if (entry.isAmbiguous) unread.push(`Line ${index + 1} was left out. ${entry.unread[0]}`);
      else value.push(entry.value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.push(`Line ${index + 1} is cut short, too large or not JSON, and was not read.`);
    }
  }
  return { value, unread };
}

/** A file is JSON Lines when its first line is a whole value and more follows. */
const FIRST_OF_LINES = /^\s*(\{.*\}|\[\{.*\])[ \t\r]*\n\s*[[{]/;
/** A line of JSON among others that a program printed. */
export const JSON_LINE = /^\[?\{\s?"/m;
const OPENS_AS_JSON = /^\s*(?:[`/]|\{|\[\s*[[{"\]])/;
/** Where one indented object ends and the next begins, as a console exporter prints them. */
const BETWEEN_OBJECTS = /^\}\r?\n(?=\{\r?$)/gm;

const isRunHeader = (line: string, what: string): boolean => {
  const value = line.includes('"sluice-run/') && parseJson(line, `${what}, line 1,`);
  return isRecord(value) && String(value.format).startsWith("sluice-run/");
};

export function parseDocument(text: string, what: string): Document {
  const firstLine = FIRST_OF_LINES.exec(text)?.[1];
  // A run has a parser of its own.
  if (firstLine && isRunHeader(firstLine, what)) return { value: parseJson(firstLine, what), unread: [] };
  if (firstLine) return parseLines(text, what);
  try {
    return parseLogJson(text, what);
  } catch (error) {
    if (text.slice(0, 100).includes("\0")) throw new InputError(`${what} is not UTF-8 text. Save it as UTF-8.`);
    const isOneLineOfSeveral = /^\s*\{".*\}[ \t\r]*\n\s*\S/.test(text);
    if (isOneLineOfSeveral || (!OPENS_AS_JSON.test(text) && JSON_LINE.test(text))) return parseLines(text, what);
    const joined = text.replace(BETWEEN_OBJECTS, "},\n");
    if (joined === text) throw error;
    return parseLogJson(`[${joined}]`, what);
  }
}
