import { memoize } from "../text/memo.ts";
import { matchesOf, type Range } from "../text/range.ts";
import { ENGLISH } from "./languages.ts";
import type { Lexicon } from "./lexicon.ts";
import { wordsIn } from "./words.ts";

export interface Figure extends Range {
  value: number;
  /** A code, or `any` for a sign that several currencies share. Absent if the figure is not marked as money. */
  currency?: string;
}

const NUMBER = /(?<![\d.,])\d{1,15}(?:[.,' \u00a0\u202f]\d{3}(?!\d)){0,5}(?:[.,]\d{1,2}(?!\d))?(?![.,]?\d)/g;
const BESIDE = 14;

/** Reads "1,200.50" and "1.200,50" alike: a last group of one or two digits is the fraction. */
function toNumber(written: string): number {
  const [, whole = "", fraction = "0"] = /^(0(?=[.,])|.*?)(?:[.,]((?<=^0.)\d+|\d{1,2}))?$/.exec(written) ?? [];
  return Number(`${whole.replace(/\D/g, "")}.${fraction}`);
}

/** The currency that a text opens with, and where it ends. */
export function currencyOpening(text: string, lexicon: Lexicon): { code: string; end: number } | undefined {
  const words = wordsIn(text);
  if (text.slice(0, words[0]?.start).trim()) return undefined;
  const [match] = [...lexicon.matches("currencies", words, 0), ...ENGLISH.matches("currencies", words, 0)];
  return match && { code: match.tag, end: words[match.at.at(-1) ?? 0]?.end ?? 0 };
}

/** The numbers that a text writes in digits, each with any multiplier ("5k", "3万") and currency. */
export function figuresIn(text: string, lexicon = ENGLISH): Figure[] {
  return matchesOf(text, NUMBER).map(({ 0: written, index }) => {
    const figure: Figure = { start: index, end: index + written.length, value: toNumber(written) };
    const [next] = wordsIn(text.slice(figure.end, figure.end + BESIDE));
    const times = next && next.start < 2 ? Number(lexicon.matches("numbers", [next], 0)[0]?.tag) : 0;
    if (next && times >= 100) Object.assign(figure, { value: figure.value * times, end: figure.end + next.end });
    const after = currencyOpening(text.slice(figure.end, figure.end + BESIDE), lexicon);
    const sign = /(?:\p{Sc}|\b[A-Z]{3}) ?$/u.exec(text.slice(Math.max(0, index - 5), index))?.[0] ?? "";
    const before = currencyOpening(sign, lexicon);
    if (before) return { ...figure, start: index - sign.length, currency: before.code };
    const isSum =
      after && !/^\d/.test(text.slice(figure.end + after.end)) && !/[A-Za-z]-$/.test(text.slice(0, index).slice(-2));
    return isSum ? { ...figure, end: figure.end + after.end, currency: after.code } : figure;
  });
}

export const numbersIn = (text: string): number[] => figuresIn(text).map(({ value }) => value);

/** The numbers that a text gives as sums of money. */
export const moneyIn = memoize((text) => figuresIn(text).flatMap(({ value, currency }) => (currency ? value : [])));

export const sameAmount = (a: number, b: number): boolean => Math.abs(a - b) < 0.005;
