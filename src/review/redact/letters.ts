import { fold } from "../../core/objects/representations.ts";
import { GAP } from "./layer.ts";

const WORD_CHARACTER = /[\p{Script=Latin}\p{N}]/u;
const ASCII_LETTER = /[a-z0-9]/i;

const BEFORE = 60;
const AFTER = 24;

export interface Source {
  text: string;
  before: string;
  after: string;
  isWord: boolean;
}

/** A text as the verifier compares it, letters and digits only, with the way back to the text. */
export class Letters {
  readonly folded: string;
  readonly #text: string;
  /** For each folded character, where the character that it came from starts. */
  readonly #offsets: number[] = [];

  constructor(text: string) {
    this.#text = text;
    const parts: string[] = [];
    let offset = 0;
    for (const character of text) {
      const ascii = character < "\x80";
      const part = ascii
        ? ASCII_LETTER.test(character) || character === GAP
          ? character.toLowerCase()
          : ""
        : fold(character);
      parts.push(part);
      for (let copy = 0; copy < part.length; copy++) this.#offsets.push(offset);
      offset += character.length;
    }
    this.folded = parts.join("");
  }

  /** The stretch of the text that some folded characters came from, and what stands on either side of it. */
  sourceOf(position: number, length: number): Source {
    const start = this.#offsets[position] ?? 0;
    const end = (this.#offsets[position + length - 1] ?? 0) + 1;
    const text = this.#text.slice(start, end);
    const before = this.#text.slice(Math.max(0, start - BEFORE), start).replace(/\\[nrt]/g, "\n");
    const after = this.#text.slice(end, end + AFTER);
    const neighbours = before.slice(-1) + after.charAt(0);
    // "USD84250" is a sum, but "e538" is not.
    const joins = length > 4 && !/\p{L}/u.test(text) ? /\p{N}/u : WORD_CHARACTER;
    return { text, before, after, isWord: /\p{Script=Han}/u.test(text) || !joins.test(neighbours) };
  }

  /** The text with other folded characters. Its length, case, spacing and punctuation stay. */
  write(changes: ReadonlyMap<number, string>): string {
    const units = this.#text.split("");
    for (const position of changes.keys()) {
      const offset = this.#offsets[position] ?? 0;
      const before = String.fromCodePoint(this.#text.codePointAt(offset) ?? 0);
      const after = this.#characterAt(position, changes);
      const cased = before === before.toLowerCase() ? after : after.toUpperCase();
      const fitted = cased.slice(0, before.length).padEnd(before.length);
      for (const [index, unit] of fitted.split("").entries()) units[offset + index] = unit;
    }
    return units.join("");
  }

  /** A Hangul syllable or a ligature folds to several characters, which are put together again. */
  #characterAt(position: number, changes: ReadonlyMap<number, string>): string {
    const offset = this.#offsets[position];
    let first = position;
    while (this.#offsets[first - 1] === offset) first--;
    let parts = "";
    for (let at = first; this.#offsets[at] === offset; at++) parts += changes.get(at) ?? this.folded.charAt(at);
    return parts.normalize("NFC");
  }
}

export const lettersOf = (text: string): string => new Letters(text.replaceAll(GAP, "")).folded;
