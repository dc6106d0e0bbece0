const CONFUSABLE: [RegExp, string][] = [
  [/[1i|!]/g, "l"],
  [/0/g, "o"],
  [/5/g, "s"],
  [/rn/g, "m"],
  [/vv/g, "w"],
];

/** The text as it looks, with the characters that eyes and OCR confuse made equal. */
const skeleton = (text: string): string =>
  CONFUSABLE.reduce((shape, [from, to]) => shape.replace(from, to), text.toLowerCase()).replace(/[^\p{L}\p{N}]/gu, "");

/** The fewest edits that turn `needle` into some stretch of `haystack`. */
export function editsToFind(needle: string, haystack: string): number {
  let row = new Array<number>(haystack.length + 1).fill(0);
  for (let i = 1; i <= needle.length; i++) {
    const next = [i];
    for (let j = 1; j <= haystack.length; j++) {
      const substitution = (row[j - 1] ?? 0) + (needle[i - 1] === haystack[j - 1] ? 0 : 1);
      next.push(Math.min(substitution, (row[j] ?? 0) + 1, (next[j - 1] ?? 0) + 1));
    }
    row = next;
  }
  return row.reduce((least, edits) => Math.min(least, edits));
}

const CHARACTERS_PER_SLIP = 8;
const LONGEST_VALUE = 200;

/** Whether `text` holds `value`, allowing for the slips that OCR makes. */
export function nearlyHolds(text: string, value: string): boolean {
  const needle = skeleton(value);
  if (needle.length < CHARACTERS_PER_SLIP || needle.length > LONGEST_VALUE) return false;
  return editsToFind(needle, skeleton(text)) <= needle.length / CHARACTERS_PER_SLIP;
}

/** Two different names that a reader could take for one. */
export function looksAlike(a: string, b: string): boolean {
  const [first, second] = [skeleton(a), skeleton(b)];
  return a !== b && Math.abs(first.length - second.length) <= 1 && editsToFind(first, second) <= 1;
}
