import { memoize } from "../text/memo.ts";
import { matchesOf, type Range } from "../text/range.ts";

export interface Word extends Range {
  /** Lower case, without accents. */
  key: string;
  /** Its last letter bears an accent, which may be all that tells "payé" from "paye". */
  accented?: boolean;
}

const ASCII = /^[\0-\x7f]*$/;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const LETTERS = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|${LETTERS}|\p{Sc}|['’]s\b`, "gu");
const ASCII_WORD = /[a-z\d]+|\$|'s\b/gi;
const RUN = new RegExp(`[${UNSPACED}]+|${LETTERS}`, "gu");

/** The script has no spaces between words, or glues its particles to them. */
export const isUnspaced = (text: string): boolean => text.charCodeAt(0) > 0xdff && IS_UNSPACED.test(text);

export const fold = (text: string): string =>
  ASCII.test(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f\u064b-\u0655]/g, "")
        .normalize("NFC")
        .toLowerCase()
        .replaceAll("ı", "i")
        .replaceAll("’", "'");

/** The words of a text. In an unspaced script, each character is one. */
export const wordsIn = (text: string): Word[] =>
  matchesOf(text, ASCII.test(text) ? ASCII_WORD : WORD).map(({ 0: word, index }) => ({
    key: fold(word),
    accented: /[éóí]$/.test(word),
    start: index,
    end: index + word.length,
  }));

const stems = memoize((word) => ({
  stem: /^\d+$/.test(word)
    ? word.replace(/^0+(?=\d)/, "")
    : word
        .replace(/(?<=...)(?:ies|ings?|ions?|ed|es|(?<!s)s)$/, "")
        .replace(/(?<=...)[ey]$|(?<=...)[аеиоуыэюя]{1,2}[мхв]?$/, "")
        .replace(/(?<=...)([^\dls])\1$/, "$1"),
}));

/** Crude, and enough to match "hobbies" with "hobby" and "migration" with "migrate". */
export const stem = (word: string): string => stems(word).stem;

/** The stems of a text, by which a description is compared with it. An unspaced script gives pairs of characters. */
export const stemsOf = memoize((text): ReadonlySet<string> => {
  const spaced = fold(text.replace(/([a-z])([A-Z])/g, "$1 $2"));
  if (ASCII.test(spaced)) return new Set((spaced.match(/[a-z\d]+/g) ?? []).map(stem));
  const pairs = (run: string) => [...run].slice(1).map((_, index) => run.slice(index, index + 2));
  return new Set((spaced.match(RUN) ?? []).flatMap((run) => (isUnspaced(run) && run[1] ? pairs(run) : stem(run))));
}, 2);
