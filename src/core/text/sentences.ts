import { memoize } from "./memo.ts";
import { matchesOf, type Range } from "./range.ts";

export interface Sentence extends Range {
  text: string;
}

/** Separates the blocks of a screen, across which no sentence runs. */
export const BLOCK_BREAK = "\f";

const BOUNDARY =
  /(?<=[.!?]['")\]]?)(?<!\b(?:e\.g|i\.e|Mr|Mrs|Ms|Dr|vs|No)\.)[ \t]+|(?<=[。！？；])|(?<=[a-z\d%)]{2}[.!?])(?=[A-Z][a-z]+ |[A-Z]{4,}[ !:]|<)|[\n\f]\s*/g;
const UNFINISHED = /(?:,|\b(?:to|at|the|a|an|and|or|of|for|from|with|on|in|into|your|my))[ \t\r]*$/i;

/** A single line break inside a sentence, as in wrapped text. */
function isWrap(text: string, start: number, gap: string): boolean {
  if (!/^\n[ \t]*$/.test(gap)) return false;
  const before = text.slice(Math.max(0, start - 12), start);
  if (/[.!?:。]\s*$/.test(before)) return false;
  return UNFINISHED.test(before) || /^[a-z(]+\b(?!:)/.test(text.slice(start + gap.length, start + gap.length + 24));
}

/** A sentence with no line break, and no dot but its last, so that a pattern can span an address. Offsets are kept. */
export const unbroken = (sentence: string): string => sentence.replace(/(?<=\w)\.(?=\w)/g, "_").replace(/[\r\n]/g, " ");

export const sentencesOf = memoize((text): readonly Sentence[] => {
  const sentences: Sentence[] = [];
  let start = 0;
  const close = (end: number): void => {
    const sentence = text.slice(start, end);
    if (sentence.trim()) sentences.push({ start, end, text: sentence });
  };
  for (const gap of matchesOf(text, BOUNDARY)) {
    if (isWrap(text, gap.index, gap[0])) continue;
    close(gap.index);
    start = gap.index + gap[0].length;
  }
  close(text.length);
  return sentences;
}, 2);
