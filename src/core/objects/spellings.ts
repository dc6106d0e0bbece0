import type { Range } from "../text/range.ts";
import { fold } from "./representations.ts";

/** Given where a value's letters and digits stand in a text, the range in which the text really writes that value. */
export type Spelling = (text: string, range: Range) => Range | undefined;

const IN_WORD = /[\p{Script=Latin}\p{N}]/u;
const WIDE_GAP = /[^\p{L}\p{N}\p{M}]{4}/u;
const IN_TENTHS = /^([$€£]?[\d,]+\.[1-9])0?$/;
const SHORTEST_SPACED = 4;
const SHORTEST_INSIDE_WORD = 8;

const standsAlone = (text: string, { start, end }: Range): boolean =>
  !IN_WORD.test(text.charAt(start - 1)) && !IN_WORD.test(text.charAt(end));

/** A short value counts only as a whole word, though its characters may be spaced out. */
const asWord =
  (folded: string): Spelling =>
  (text, range) => {
    const written = text.slice(range.start, range.end);
    const isTogether = folded.length < SHORTEST_SPACED ? !/[^\p{L}\p{N}\p{M}]/u.test(written) : !WIDE_GAP.test(written);
    return isTogether && (/\p{Script=Han}/u.test(folded) || standsAlone(text, range)) ? range : undefined;
  };

/** 84500.5 is also written 84,500.50. */
const asAmount =
  (folded: string): Spelling =>
  (text, { start, end }) =>
    asWord(folded)(text, { start, end: end + Number(text.charAt(end) === "0") });

/** The words of `ann.shop` also meet in "ann@shop.test". They count as they were written, run together or spelt out. */
function asWritten(value: string, folded: string): Spelling {
  const core = value.replace(/[^\p{L}\p{N}]+$/u, "").toLowerCase();
  return (text, range) => {
    const written = text.slice(range.start, range.end).normalize("NFKC").toLowerCase();
    if (written === core && folded.length >= SHORTEST_INSIDE_WORD) return range;
    const isSpelt = written === core || written === folded || !/[\p{L}\p{N}]{3}/u.test(written);
    return isSpelt ? asWord(folded)(text, range) : undefined;
  };
}

/** The letters and digits by which a value is looked for, and how it must be written if it counts only whole. */
export function spellingOf(value: string, kind: string): { folded: string; spelling: Spelling } {
  const sum = fold((kind === "phrase" && IN_TENTHS.exec(value)?.[1]) || "");
  // Without its last zero, a small sum would be any number.
  if (sum.length >= SHORTEST_SPACED) return { folded: sum, spelling: asAmount(sum) };
  const folded = fold(value);
  return { folded, spelling: kind === "words" ? asWritten(value, folded) : asWord(folded) };
}
