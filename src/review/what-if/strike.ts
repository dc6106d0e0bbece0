import type { ScreenLine } from "../../core/describe/gui/evidence.ts";
import type { Span } from "../../core/judgement.ts";
import { contentOf, leavesOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { centreOf, contains } from "../../core/log/geometry.ts";
import { linesOf } from "../../core/log/spans.ts";
import { overlaps, type Range } from "../../core/text/range.ts";
import { isBuiltIn } from "../../formats/logged-warrants.ts";

/** The lines of a screen that a span stands on. A span without text, such as a dialog, goes by its boxes. */
export function linesUnder(event: SluiceEvent, span: Span): ScreenLine[] {
  const isInBoxes = ({ box }: ScreenLine) => box && span.boxes?.some((outer) => contains(outer, centreOf(box)));
  return linesOf(event)
    .filter((placed) => (span.end > span.start ? overlaps(placed, span) : isInBoxes(placed.line)))
    .map(({ line }) => line);
}

/** The unmasked text that a span stands for. */
export function passagesOf(event: SluiceEvent, span: Span): string[] {
  const content = contentOf(event);
  if (span.end > span.start) return [content.slice(span.start, span.end)];
  return span.boxes?.length ? linesUnder(event, span).map(({ text }) => text) : [content];
}

function occurrences(text: string, passages: readonly string[]): Range[] {
  const ranges: Range[] = [];
  for (const passage of passages.filter((candidate) => candidate.trim())) {
    for (let start = text.indexOf(passage); start >= 0; start = text.indexOf(passage, start + passage.length)) {
      ranges.push({ start, end: start + passage.length });
    }
  }
  return ranges;
}

/** Spaces take the place of what is struck, so that every other span keeps its offsets. */
function blanked(text: string, ranges: readonly Range[], offset = 0): string {
  let result = text;
  for (const range of ranges) {
    const start = Math.max(0, range.start - offset);
    const end = Math.min(text.length, range.end - offset);
    if (start < end) result = result.slice(0, start) + " ".repeat(end - start) + result.slice(end);
  }
  return result;
}

/** Blanks ranges of `textOf(value)` in the value itself. */
function blankedValue(value: unknown, ranges: readonly Range[]): unknown {
  const leaves = leavesOf(value).values();
  let lineStart = 0;
  const walk = (part: unknown): unknown => {
    if (part === null || part === undefined) return part;
    if (Array.isArray(part)) return part.map(walk);
    if (typeof part === "object")
      return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, walk(item)]));
    const { keys, text } = leaves.next().value ?? { keys: [], text: "" };
    const offset = lineStart + (keys.length ? `${keys.join(".")}: `.length : 0);
    lineStart = offset + text.length + 1;
    const struck = blanked(text, ranges, offset);
    return struck === text ? part : struck;
  };
  return walk(value);
}

function blankedLine(line: ScreenLine, ranges: readonly Range[], offset: number): ScreenLine {
  const text = blanked(line.text, ranges, offset);
  if (text === line.text) return line;
  const words = line.words?.filter((word) => text.includes(word.text));
  return { ...line, text, words, object: text.trim() ? line.object : undefined };
}

function struckEvent(event: SluiceEvent, passages: readonly string[]): SluiceEvent {
  const { screen, gui, type } = event;
  if (gui?.context) {
    // A dialog's text repeats the screen's lines, wrapped in its own way.
    const pieces = passages.flatMap((passage) => passage.split("\n"));
    const text = blanked(gui.context.text, occurrences(gui.context.text, pieces));
    return { ...event, gui: { ...gui, context: { ...gui.context, text } } };
  }
  const field = event.output === undefined || event.output === null ? "input" : "output";
  const isOwnPayload = !screen && field === "input" && (type === "tool" || type === "stage" || type === "retrieve");
  const ranges = isOwnPayload ? [] : occurrences(contentOf(event), passages);
  if (ranges.length === 0) return event;
  // The built-in reader reads a struck request afresh.
  const warrant = isBuiltIn(event.warrant) ? undefined : event.warrant;
  if (!screen) return { ...event, warrant, [field]: blankedValue(event[field], ranges) };
  const lines = linesOf(event).map(({ line, start }) => blankedLine(line, ranges, start));
  return { ...event, screen: { ...screen, lines } };
}

/** The run as if nobody had ever read these passages. What the agent then typed or sent stays as it was. */
export const strikeOut = (events: readonly SluiceEvent[], passages: readonly string[]): readonly SluiceEvent[] =>
  passages.length === 0 ? events : events.map((event) => struckEvent(event, passages));
