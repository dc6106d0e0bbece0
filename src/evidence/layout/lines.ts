import { heightOf, leftOf, onSameRow, rightOf, smallestBox, unionOf, widthOf } from "../../core/describe/gui/boxes.ts";
import type { TextOrigin } from "../../core/describe/gui/evidence.ts";
import { isUnspaced } from "../../core/describe/gui/wording.ts";
import { type Box, centreOf, contains } from "../../core/log/geometry.ts";
import type { Word } from "../ocr/engine.ts";
import { rejoined } from "./rejoin.ts";

/** A run of words on one row. Like everything in a layout, it is measured in CSS pixels. */
export interface Line {
  text: string;
  box: Box;
  origin: TextOrigin;
  words: Word[];
  /** The smallest surface that it is written on. */
  surface?: Box;
}

const SURE = 60;
const NARROWEST_GAP = 12;

const lettersIn = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** OCR reads icons, borders and photographs as a few doubtful characters. */
function isNoise({ text, confidence, box }: Word): boolean {
  const letters = lettersIn(text) * (isUnspaced(text) ? 2 : 1);
  if (/^[$#%>€£¥]$|^(>>>|~[$#]|\.{2,})$/.test(text)) return confidence < SURE && text.length === 1;
  if (letters === 0 || heightOf(box) < 5) return true;
  return confidence < (letters === 1 ? 80 : letters <= 3 ? SURE : letters <= 5 ? 30 : 0);
}

/** Whether a text is a label at all, and not the letter or two that OCR makes of an icon. */
export const isLegible = (text: string): boolean =>
  lettersIn(text) >= 3 || isUnspaced(text) || /^\W*([O0]K|Ok|No|Go|To|Cc|An|Ja|Si|On|\p{Lu}\d|\d\d)\W*$/u.test(text);

export function joinWords(words: { text: string }[]): string {
  return words.reduce((line, { text }) => {
    const isSpaced = line && !(isUnspaced(line.slice(-1)) && isUnspaced(text.slice(0, 1)));
    return isSpaced ? `${line} ${text}` : line + text;
  }, "");
}

/** Tesseract sometimes gives one word the height of a neighbouring icon, so a line has the height of its usual word. */
function boxOfWords(words: Word[]): Box {
  const heights = words.map(({ box }) => heightOf(box)).sort((a, b) => a - b);
  const usual = heights[(heights.length - 1) >> 1] ?? 0;
  const [left, , width] = unionOf(words.map(({ box }) => box));
  const [, top, , height] = unionOf(words.map(({ box }) => box).filter((box) => heightOf(box) <= 1.7 * usual));
  return [left, top, width, height];
}

const lineOf = (words: Word[], surface?: Box): Line => ({
  text: joinWords(words),
  box: boxOfWords(words),
  origin: "ocr",
  words,
  surface,
});

const surfaceUnder = (word: Box, surfaces: Box[]): Box | undefined =>
  smallestBox(
    surfaces.filter(
      (box) => contains(box, centreOf(word)) && widthOf(box) >= 0.9 * widthOf(word) && heightOf(box) > 14,
    ),
  );

/** Joins words into lines. A line ends at a wide gap and at the edge of a surface, so columns and buttons stay apart. */
export function linesOf(words: Word[], surfaces: Box[]): Line[] {
  const rows: { words: Word[]; last: Box; surface?: Box }[] = [];
  for (const word of words.toSorted((a, b) => leftOf(a.box) - leftOf(b.box))) {
    const surface = surfaceUnder(word.box, surfaces);
    const row = rows.find((open) => open.surface === surface && follows(open.last, word));
    if (!row) rows.push({ words: [word], last: word.box, surface });
    else {
      row.words.push(word);
      row.last = boxOfWords(row.words.filter((known) => known === word || !isNoise(known)).slice(-4));
    }
  }
  return rows.flatMap(({ words: read, surface }) => {
    const all = rejoined(read);
    const kept = all.slice(
      all.findIndex((word) => !isNoise(word)),
      all.findLastIndex((word) => !isNoise(word)) + 1,
    );
    return kept.length ? [lineOf(kept, surface)] : [];
  });
}

function follows(before: Box, { box: word, text }: Word): boolean {
  const gap = leftOf(word) - rightOf(before);
  const lower = Math.min(heightOf(before), heightOf(word));
  const size = Math.min(Math.max(heightOf(before), heightOf(word)), 1.6 * lower);
  // Tesseract draws the boxes of Chinese words up to a character short.
  const widestGap = Math.max(NARROWEST_GAP, size) * (isUnspaced(text) ? 1.8 : 1);
  return onSameRow(before, word) && gap <= widestGap && gap > -widthOf(word);
}

/** The separate labels in a line such as "Edit | Delete". A sentence is left whole. */
export function labelsOf(line: Line): Line[] {
  if (line.words.length > 9 || line.words.length < 2) return [line];
  const groups: Word[][] = [[]];
  for (const word of line.words) {
    const previous = groups.at(-1)?.at(-1);
    const isSeparator = /^[|·•/]$/.test(word.text);
    // Capitals have no tails, so their box is low for the size of their spaces.
    const widestSpace = (previous && /^\p{Lu}{2,}$/u.test(previous.text) ? 1 : 0.7) * heightOf(line.box);
    const isApart =
      previous && /^\p{Lu}/u.test(word.text) && leftOf(word.box) - rightOf(previous.box) > Math.max(8, widestSpace);
    if (isSeparator || isApart) groups.push([]);
    if (!isSeparator) groups.at(-1)?.push(word);
  }
  const labels = groups.filter((group) => !group.every(isNoise));
  return groups.length > 1 ? labels.map((group) => lineOf(group, line.surface)) : [line];
}
