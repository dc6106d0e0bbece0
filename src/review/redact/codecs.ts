import { asBytes, type Codec, chained, GAP, substitution } from "./layer.ts";
import { BASE64, bytesOf, HEX, type Radix } from "./radix.ts";

const hexOf = (character: string, width: number) => character.charCodeAt(0).toString(16).padStart(width, "0");
const decoder = new TextDecoder();

const utf8 = substitution(
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g,
  (token) => decoder.decode(asBytes(token)),
  (changed) => String.fromCharCode(...new TextEncoder().encode(changed)),
);

/** A control character other than white space, or a byte that begins no letter. */
const NOISE = String.raw`[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xa1-\xbf\ufffd]`;

/** Drops what decodes to noise, which is nearly all of an ordinary text. */
const readable = substitution(
  new RegExp(`${NOISE}(?:(?:(?!${NOISE}).){0,3}${NOISE})*`, "gsu"),
  () => GAP,
  (_, token) => token,
);

const percent = substitution(
  /%\s*[0-9a-f]\s*[0-9a-f]/gi,
  (token) => String.fromCharCode(Number.parseInt(token.replace(/[%\s]/g, ""), 16)),
  (changed, token) => `%${hexOf(changed, 2).toUpperCase()}`.padEnd(token.length),
);

const character = (code: number): string => (code <= 0x10ffff ? String.fromCodePoint(code) : " ");

const hexEscapes = substitution(
  /\\u[0-9a-f]{4}|&#x[0-9a-f]{1,6};/gi,
  (token) => character(Number.parseInt(token.replace(/^\\u|^&#x/i, ""), 16)),
  (changed, token) => token.replace(/[0-9a-f]+/i, (digits) => hexOf(changed, digits.length)),
);

const decimalEscapes = substitution(
  /&#\d{1,7};/g,
  (token) => character(Number(token.slice(2, -1))),
  (changed, token) => token.replace(/\d+/, (digits) => String(changed.charCodeAt(0)).padStart(digits.length, "0")),
);

const escapedSpaces = substitution(
  /\\[nrt]/g,
  () => " ",
  (_, token) => token,
);

const TAG_BLOCK = 0xe0000;
const tags = substitution(
  /[\u{e0020}-\u{e007e}]/gu,
  (token) => character((token.codePointAt(0) ?? TAG_BLOCK) - TAG_BLOCK),
  (changed) => character(TAG_BLOCK + changed.charCodeAt(0)),
);

const reverse = (text: string): string => [...text].reverse().join("");

const atOffsets = (radix: Radix, offsets: number[]): Codec[] =>
  offsets.map((offset) => chained(bytesOf(radix, offset), utf8, readable));

/** The representations that the verifier reads, each with its way back. */
export const CODECS: readonly Codec[] = [
  chained(percent, utf8, hexEscapes, decimalEscapes, escapedSpaces, tags),
  ...atOffsets(HEX, [0, 1]),
  ...atOffsets(BASE64, [0, 1, 2, 3]),
  (text) => ({ text: reverse(text), write: reverse }),
];
