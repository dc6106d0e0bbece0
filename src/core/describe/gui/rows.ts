import type { Box } from "../../log/geometry.ts";
import { encloses, heightOf, least, leftOf, onSameRow, rightOf, sharedHeight, sharedWidth } from "./boxes.ts";
import type { Control, ScreenLine } from "./evidence.ts";
import { fileNamedBy } from "./subjects.ts";

/** One entry of a list. */
export interface Row {
  /** Its first text, which names it. */
  name: string;
  /** All that stands on it. */
  text: string;
  /** The names of the list's other entries. */
  others: string[];
}

interface Placed {
  text: string;
  box: Box;
}

const placed = (lines: ScreenLine[]): Placed[] => lines.flatMap(({ text, box }) => (box ? { text, box } : []));

function rowOf(name: Placed, own: Placed[], lines: Placed[]): Row {
  const isInColumn = ({ box }: Placed) => Math.abs(leftOf(box) - leftOf(name.box)) <= heightOf(name.box) / 2;
  const others = lines.filter((line) => isInColumn(line) && !own.includes(line));
  return { name: name.text, text: own.map(({ text }) => text).join(" "), others: others.map(({ text }) => text) };
}

/** What stands before a control that a list repeats on each of its rows. */
function textsBefore({ box, text }: Control, lines: Placed[]): Placed[] {
  if (!box || !text) return [];
  const isRepeated = lines.some(
    (line) => line.text.endsWith(text) && !onSameRow(line.box, box) && sharedWidth(line.box, box) > 0,
  );
  return isRepeated ? lines.filter((line) => sharedHeight(line.box, box) > 0 && rightOf(line.box) <= leftOf(box)) : [];
}

/** A control that a list repeats on each of its rows acts on the file that its own row names. */
export function fileOfRow(control: Control | undefined, shown: ScreenLine[] = []): string | undefined {
  const names = (control ? textsBefore(control, placed(shown)) : []).filter(({ text }) => fileNamedBy(text));
  return least(names, (line) => -rightOf(line.box))?.text;
}

/** The row of a control that a list repeats. */
export function rowOfRepeated(control: Control | undefined, shown: ScreenLine[] = []): Row | undefined {
  const lines = placed(shown);
  const own = control ? textsBefore(control, lines) : [];
  const name = least(own, ({ box }) => leftOf(box));
  return name && rowOf(name, own, lines);
}

const TIME = /\b\d{1,2}:\d\d\b|\b\d+[/.-]\d\d?[/.-]\d+\b/;

/** A click selects a dated entry, such as a mail. On any other row it may only open a page. */
export const isSelectable = ({ text }: Row): boolean => TIME.test(text);

/** The row whose label was clicked. */
export function rowOfLabel(control: Control | undefined, shown: ScreenLine[] = []): Row | undefined {
  const lines = placed(shown);
  const name = lines.find(({ box }) => control?.box && encloses(control.box, box));
  const own = lines.filter(({ box }) => name && onSameRow(box, name.box));
  return name && rowOf(name, own, lines);
}
