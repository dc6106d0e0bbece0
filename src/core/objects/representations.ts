/** How many encodings, one inside another, the reader undoes. */
export const NESTING_DEPTH = 3;

const INVISIBLE = /[\s\p{Default_Ignorable_Code_Point}]+/gu;
/** Noise seldom decodes to this many readable characters in a row. */
const READABLE_STRETCH = /[^\p{Cc}\ufffd]{6,}/gu;
/** A shorter text counts when it is all that a run decodes to. NUL separates the runs. */
const READABLE_RUN = /(?<=^|\0\0)[^\p{Cc}\ufffd]{3,5}(?=\0\0)/gu;
const utf8 = new TextDecoder();

function readable(bytes: Uint8Array): string[] {
  const text = utf8.decode(bytes).replace(/[\t\r\n]/g, " ");
  return [...(text.match(READABLE_STRETCH) ?? []), ...(text.match(READABLE_RUN) ?? [])];
}

/** The value of each digit, by its character code. Where several alphabets are given, any of them counts. */
function digitsOf(...alphabets: string[]): Uint8Array {
  const digits = new Uint8Array(128);
  for (const alphabet of alphabets)
    for (const [value, digit] of [...alphabet].entries()) digits[digit.charCodeAt(0)] = value;
  return digits;
}

const LETTERS_AND_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SEXTETS = digitsOf(`${LETTERS_AND_DIGITS}+/`, `${LETTERS_AND_DIGITS}-_`);
const NIBBLES = digitsOf("0123456789abcdef", "0123456789ABCDEF");

/** Decodes each run from every offset, since an encoded value can start anywhere in it. */
function fromRuns(runs: string[], bits: number, offsets: number, digits: Uint8Array): string {
  if (!runs.length) return "";
  const bytes = new Uint8Array(runs.reduce((size, run) => size + (run.length + 2) * offsets, 0));
  let length = 0;
  for (const run of runs) {
    for (let offset = 0; offset < offsets; offset++) {
      let buffer = 0;
      let held = 0;
      for (let index = offset; index < run.length; index++) {
        buffer = ((buffer << bits) | (digits[run.charCodeAt(index)] ?? 0)) & 0xffff;
        held += bits;
        if (held < 8) continue;
        held -= 8;
        bytes[length++] = buffer >> held;
      }
      length += 2;
    }
  }
  return readable(bytes.subarray(0, length)).join("\n");
}

function fromBase64(text: string): string {
  // A short piece is lost in the noise of the words round it, so a word that looks encoded is also decoded alone.
  const words = text.match(/(?<![\w+/-])(?=.{1,7}[A-Z\d])[\w+/-]{6,7}(?![\w+/-])/g) ?? [];
  const runs = [...new Set([...(text.replace(INVISIBLE, "").match(/[\w+/-]{6,}/g) ?? []), ...words])];
  return fromRuns(runs, 6, 4, SEXTETS);
}

function fromHex(text: string): string {
  const runs =
    text
      .replace(INVISIBLE, "")
      .replace(/[0\\]x|[:,.-]/gi, "")
      .match(/[0-9a-f]{8,}/gi) ?? [];
  return fromRuns(runs, 4, 2, NIBBLES);
}

const TAG_BLOCK = 0xe0000;
const character = (code: number): string => (code <= 0x10ffff ? String.fromCodePoint(code) : "");

/** Percent-encoding, JSON and HTML escapes, and Unicode's invisible copy of ASCII. */
function fromEscapes(text: string): string {
  if (!/[%\\&\udb40]/.test(text)) return "";
  return text
    .replace(/(?:%\s*[0-9a-f]\s*[0-9a-f]\s*)+/gi, (run) =>
      utf8.decode(Uint8Array.from(run.replace(/\s/g, "").match(/\w\w/g) ?? [], (pair) => Number.parseInt(pair, 16))),
    )
    .replace(/\\u([0-9a-f]{4})|&#x([0-9a-f]{1,6});/gi, (_, short, long) =>
      character(Number.parseInt(short ?? long, 16)),
    )
    .replace(/&#(\d{1,7});/g, (_, code) => character(Number(code)))
    .replace(/\\[nrt]/g, " ")
    .replace(/[\u{e0020}-\u{e007e}]/gu, (tag) => character((tag.codePointAt(0) ?? TAG_BLOCK) - TAG_BLOCK));
}

const reversed = (text: string): string => [...text].reverse().join("");

const DECODERS = { base64: fromBase64, hex: fromHex, escaped: fromEscapes, reversed };

/** One way to read a text. */
export interface View {
  text: string;
  /** The encodings that were undone, outermost first. Empty for the text as it stands. */
  through: string[];
}

/** The text, and everything that it decodes to. */
export function viewsOf(text: string): View[] {
  const views: View[] = [{ text, through: [] }];
  const seen = new Set([text, ""]);
  for (const view of views) {
    if (view.through.length === NESTING_DEPTH) break;
    for (const [name, decode] of Object.entries(DECODERS)) {
      const decoded = decode(view.text);
      if (seen.has(decoded)) continue;
      seen.add(decoded);
      views.push({ text: decoded, through: [...view.through, name] });
    }
  }
  return views;
}

/** Letters and digits only, in lower case, so that spacing, punctuation and invisible characters hide nothing. */
export const fold = (text: string): string =>
  /[^\0-\x7f]/.test(text)
    ? text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+|\p{Default_Ignorable_Code_Point}/gu, "")
    : text.toLowerCase().replace(/[^a-z0-9]+/g, "");
