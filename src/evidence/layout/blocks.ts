import {
  bottomOf,
  heightOf,
  least,
  leftOf,
  onSameRow,
  rightOf,
  sharedWidth,
  topOf,
  unionOf,
  widthOf,
} from "../../core/describe/gui/boxes.ts";
import { wordCount } from "../../core/describe/gui/wording.ts";
import type { Box } from "../../core/log/geometry.ts";
import { centreOf } from "../../core/log/geometry.ts";
import type { Line } from "./lines.ts";

/** Lines that are read as one passage: a paragraph, a pop-up, a table cell, or a caption with its value. */
export interface Block {
  lines: Line[];
  box: Box;
}

const LARGEST_POP_UP = { width: 720, height: 420 };
const FARTHEST_VALUE = 320;

const isPopUp = (surface: Box | undefined): boolean =>
  surface !== undefined && widthOf(surface) <= LARGEST_POP_UP.width && heightOf(surface) <= LARGEST_POP_UP.height;

/** A line that is long enough to have been wrapped. The cells of a table's column are not. */
export const mayWrap = ({ text }: Line): boolean => wordCount(text) >= 3 || text.length >= 24;

function continues(above: Line, line: Line): boolean {
  if (above.surface !== line.surface || sharedWidth(above.box, line.box) <= 0) return false;
  const size = Math.max(heightOf(above.box), heightOf(line.box));
  const gap = topOf(line.box) - bottomOf(above.box);
  const isAligned =
    Math.abs(leftOf(above.box) - leftOf(line.box)) <= 2 * size ||
    Math.abs(centreOf(above.box).x - centreOf(line.box).x) <= size ||
    Math.abs(rightOf(above.box) - rightOf(line.box)) <= size / 2;
  if (!isAligned || gap < -size / 2) return false;
  if (/^\p{Ll}/u.test(line.text) && !/[\d@]/.test(line.text) && gap <= size) return true;
  return (mayWrap(above) || /:$/.test(above.text)) && gap <= (isPopUp(line.surface) ? 2.2 : 1.25) * size;
}

/** Top to bottom, and left to right within a row. */
export function inReadingOrder<T extends { box: Box }>(items: T[]): T[] {
  const rows: T[][] = [];
  for (const item of items.toSorted((a, b) => topOf(a.box) - topOf(b.box))) {
    const first = rows.at(-1)?.[0];
    if (first && topOf(item.box) - topOf(first.box) <= 8) rows.at(-1)?.push(item);
    else rows.push([item]);
  }
  return rows.flatMap((row) => row.sort((a, b) => leftOf(a.box) - leftOf(b.box)));
}

/** The value that stands to the right of a short caption, as in a table of settings. */
function valueBeside(caption: Line, lines: Line[]): Line | undefined {
  if (wordCount(caption.text) > 4 || /[\d@]/.test(caption.text)) return undefined;
  const beside = lines.filter(({ box }) => onSameRow(box, caption.box) && leftOf(box) >= rightOf(caption.box));
  const value = least(beside, ({ box }) => leftOf(box));
  if (!value || leftOf(value.box) - rightOf(caption.box) > FARTHEST_VALUE) return undefined;
  const isValue = /[\d@]/.test(value.text) && (!value.text.includes(" ") || !/\p{Ll}{3}/u.test(value.text));
  return isValue || /[:：]$/.test(caption.text) ? value : undefined;
}

/** Groups lines into passages, in reading order. Each column is read to its end before the next. */
export function blocksOf(lines: Line[]): Block[] {
  const passages: Line[][] = [];
  const taken = new Set<Line>();
  for (const line of inReadingOrder(lines)) {
    if (taken.has(line)) continue;
    const value = valueBeside(line, lines);
    if (value && !taken.has(value)) {
      taken.add(line).add(value);
      passages.push([line, value]);
      continue;
    }
    taken.add(line);
    const passage = passages.findLast((open) => open.slice(-1).some((above) => continues(above, line)));
    if (passage) passage.push(line);
    else passages.push([line]);
  }
  return passages.map((passage) => ({ lines: passage, box: unionOf(passage.map(({ box }) => box)) }));
}
