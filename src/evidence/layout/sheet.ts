import { leftOf, onSameRow, rightOf, smallestBox, topOf } from "../../core/describe/gui/boxes.ts";
import { type Box, centreOf, contains } from "../../core/log/geometry.ts";
import type { Line } from "./lines.ts";

const FEWEST_LETTERS = 3;
const SAME_EDGE = 3;

/** The heads of a spreadsheet's columns: a row of frames whose single letters follow the alphabet. */
export function sheetColumns(lines: Line[], frames: Box[]): Box[] {
  const heads = lines
    .filter(({ text }) => /^[A-Z]$/.test(text))
    .flatMap(({ text, box }) => {
      const frame = smallestBox(frames.filter((around) => contains(around, centreOf(box))));
      return frame ? { text, frame } : [];
    })
    .sort((a, b) => leftOf(a.frame) - leftOf(b.frame));
  const row = heads
    .map(({ frame }) => heads.filter((head) => onSameRow(head.frame, frame)))
    .find(
      (mates) =>
        mates.length >= FEWEST_LETTERS && mates.every(({ text }, index) => text > (mates[index - 1]?.text ?? "")),
    );
  const first = row?.[0];
  return first ? frames.filter((frame) => onSameRow(frame, first.frame)) : [];
}

/** A cell holds data, whatever it says. A menu that lies over the sheet does not keep to its columns. */
export const isCellOf = (columns: Box[], box: Box): boolean =>
  columns.some(
    (head) =>
      topOf(box) > topOf(head) &&
      Math.abs(leftOf(head) - leftOf(box)) <= SAME_EDGE &&
      Math.abs(rightOf(head) - rightOf(box)) <= SAME_EDGE,
  );
