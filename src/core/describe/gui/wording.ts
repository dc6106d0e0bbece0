import { editsToFind } from "../../text/similar.ts";

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;

/** Chinese and Japanese have no spaces between words. */
export const isUnspaced = (text: string): boolean => UNSPACED.test(text);

const unaccented = (text: string): string => text.normalize("NFKD").replace(/[\p{M}\p{Cf}'’]/gu, "");

/** Lower-case words without accents or punctuation: the form in which labels are compared. */
export const plain = (text: string): string =>
  unaccented(text)
    .toLowerCase()
    .replace(/&/g, " and ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

export const wordsOf = (text: string): string[] => plain(text).split(" ").filter(Boolean);

/** The length of a text in words, counting two Chinese characters as one. */
export const wordCount = (text: string): number =>
  wordsOf(text).reduce((count, word) => count + (isUnspaced(word) ? Math.ceil(word.length / 2) : 1), 0);

/** A comma-separated list of phrases, each of which may use regular-expression syntax, matched against `plain` text. */
export interface Phrases {
  /** The text is one of the phrases. */
  is(text: string): boolean;
  /** The phrase with which the text begins. */
  opening(text: string): string | undefined;
  /** The first phrase that stands anywhere in the text. */
  within(text: string): string | undefined;
}

export const entriesOf = (lists: string[]): string[] => lists.flatMap((list) => list.trim().split(/,\s+/));

/** A letter or digit of a script that has spaces: Latin, Cyrillic, Arabic, Devanagari or Hangul. */
const IN_WORD = String.raw`[a-z\dß-ɏа-я\u0620-\u064a\u0904-\u0939\u1100-\u11ff]`;

/** The expressions are built at their first use, so that a log without screens does not wait for them. */
export function phrases(...lists: string[]): Phrases {
  const matcher = (before: string, after: string) => {
    let pattern: RegExp | undefined;
    return (text: string) => {
      pattern ??= new RegExp(`${before}(?:${anyOf(lists)})${after}`);
      return pattern.exec(plain(text))?.[0];
    };
  };
  const whole = matcher("^", "$");
  return { is: (text) => whole(text) !== undefined, opening: matcher("^", ""), within: matcher("", "") };
}

function anyOf(lists: string[]): string {
  const entries = entriesOf(lists).map(unaccented);
  const spaced = entries.filter((entry) => !isUnspaced(entry)).join("|") || "(?!)";
  return [`(?<!${IN_WORD})(?:${spaced})(?!${IN_WORD})`, ...entries.filter(isUnspaced)].join("|");
}

const LONGEST_COMPARED = 2000;
const lettersOf = (text: string): string => plain(text).replaceAll(" ", "").slice(0, LONGEST_COMPARED);
const slipsAllowed = (letters: string): number => Math.floor(letters.length / 6);

/** Equal but for the slips that OCR makes: about one character in six. */
export function readsLike(text: string, other: string): boolean {
  const [a, b] = [lettersOf(text), lettersOf(other)];
  const [longer, shorter] = a.length > b.length ? [a, b] : [b, a];
  return shorter !== "" && editsToFind(longer, shorter) <= slipsAllowed(longer);
}

/** `needle` stands somewhere in `text`, but for the slips that OCR makes. */
export function readsWithin(needle: string, text: string): boolean {
  const letters = lettersOf(needle);
  return letters !== "" && editsToFind(letters, lettersOf(text)) <= slipsAllowed(letters);
}
