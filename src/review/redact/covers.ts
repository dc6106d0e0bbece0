import type { ScreenEvidence, ScreenLine } from "../../core/describe/gui/evidence.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Box } from "../../core/log/geometry.ts";
import type { Run } from "../../formats/run.ts";

const wholeOf = ({ width, height }: ScreenEvidence): Box => [0, 0, width, height];

function coversOfLine(before: ScreenLine, after: ScreenLine | undefined, screen: ScreenEvidence): Box[] {
  const wordsChanged = before.words?.some(({ text }, index) => text !== after?.words?.[index]?.text);
  if (before.text === after?.text && !wordsChanged && before.object === undefined) return [];
  // An accessible name is in no pixel, but the picture that it names may show the same.
  if (before.origin === "name") return before.box ? [before.box] : [];
  // The whole line, since OCR may have misread the rest of the value as other words.
  // Hidden text has no box, and may be merely faint or tiny.
  return [before.box ?? wholeOf(screen)];
}

function coversOfScreen({ screen }: SluiceEvent, after: SluiceEvent | undefined): Box[] {
  if (!screen) return [];
  // Nobody knows what an unread screen shows.
  if (screen.error) return [wholeOf(screen)];
  return screen.lines.flatMap((line, index) => coversOfLine(line, after?.screen?.lines[index], screen));
}

/** The field into which a swapped text was typed, unless the page itself says what its fields hold. */
function fieldOf({ gui }: SluiceEvent, after: SluiceEvent | undefined): Box | undefined {
  const swapped = after?.gui?.action;
  const isSwapped = gui?.action.type === "type" && swapped?.type === "type" && gui.action.text !== swapped.text;
  return isSwapped && gui.control?.origin !== "dom" ? gui.control?.box : undefined;
}

/** The screens that keep at least half of this one's lines. */
function samePages({ lines }: ScreenEvidence, events: SluiceEvent[]): ScreenEvidence[] {
  const keeps = (other: ScreenEvidence) => lines.filter(({ text }) => other.lines.some((line) => line.text === text));
  return events.flatMap(({ screen }) => (screen && 2 * keeps(screen).length >= lines.length ? [screen] : []));
}

/** The boxes to paint over in each screenshot: wherever its text was swapped. `after` has the runs of `before`, redacted. */
export function coversOf(before: Run[], after: Run[]): Map<string, Box[]> {
  const covers = new Map<string, Box[]>();
  const cover = (image: string | undefined, boxes: Box[]) => {
    if (image && boxes.length) covers.set(image, [...(covers.get(image) ?? []), ...boxes]);
  };
  for (const [runIndex, { events }] of before.entries()) {
    const screens = new Map(events.map(({ id, screen }) => [id, screen]));
    for (const [index, event] of events.entries()) {
      const swapped = after[runIndex]?.events[index];
      cover(event.screen?.image, coversOfScreen(event, swapped));
      const shown = screens.get(event.gui?.screen ?? "");
      // A control is read more closely than the screen around it.
      const control = event.gui?.control;
      if (control?.box && control.text !== swapped?.gui?.control?.text) cover(shown?.image, [control.box]);
      // What was typed stays in its field, whatever OCR makes of it there.
      const field = fieldOf(event, swapped);
      if (field && shown) for (const { image } of samePages(shown, events.slice(index))) cover(image, [field]);
    }
  }
  return covers;
}
