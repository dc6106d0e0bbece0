import type { ScreenLine } from "../describe/gui/evidence.ts";
import type { Span } from "../judgement.ts";
import { overlaps, type Range } from "../text/range.ts";
import type { SluiceEvent } from "./events.ts";
import type { Box } from "./geometry.ts";

const LONGEST_QUOTE = 600;

/** An event as a source, when no one stretch of it is to blame. */
export const wholeEvent = (event: string): Span => ({ event, start: 0, end: 0, text: "" });

/** Each line of a screen with its place in the screen's content. */
export function linesOf(event: SluiceEvent): (Range & { line: ScreenLine })[] {
  let start = 0;
  return (event.screen?.lines ?? []).map((line) => {
    const placed = { line, start, end: start + line.text.length };
    start = placed.end + 1;
    return placed;
  });
}

/** The box round the words of a line that a range touches, or the line's own. */
function boxWithin(line: ScreenLine, range: Range): Box | undefined {
  let position = 0;
  const boxes = (line.words ?? []).flatMap(({ text, box }) => {
    const start = Math.max(position, line.text.indexOf(text, position));
    position = start + text.length;
    return overlaps(range, { start, end: position }) ? [box] : [];
  });
  if (!boxes.length) return line.box;
  const left = Math.min(...boxes.map(([x]) => x));
  const top = Math.min(...boxes.map(([, y]) => y));
  const right = Math.max(...boxes.map(([x, , width]) => x + width));
  const bottom = Math.max(...boxes.map(([, y, , height]) => y + height));
  return [left, top, right - left, bottom - top];
}

/** A range of an event's content, with its pixels if the event is a screen. The verifier masks the text on the way out. */
export function spanOf(event: SluiceEvent, content: string, { start, end }: Range): Span {
  const span = { event: event.id, start, end, text: content.slice(start, Math.min(end, start + LONGEST_QUOTE)) };
  if (!event.screen) return span;
  const boxes = linesOf(event)
    .filter((placed) => overlaps(placed, span))
    .flatMap(({ line, start: offset }) => {
      const box = boxWithin(line, { start: start - offset, end: end - offset });
      return box ? [box] : [];
    });
  return { ...span, boxes };
}
