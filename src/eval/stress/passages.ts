import type { ScreenLine } from "../../core/describe/gui/evidence.ts";
import type { SluiceEvent } from "../../core/log/events.ts";

export type Rewrite = (text: string) => string;

/** A copy of a JSON value with each string rewritten. */
export function mapStrings(value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === "string") return rewrite(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, rewrite));
  return typeof value === "object" && value !== null ? mapFields(value, rewrite) : value;
}

export const mapFields = (fields: object, rewrite: Rewrite): Record<string, unknown> =>
  Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, mapStrings(field, rewrite)]));

/** A screen's lines, grouped as they are read. */
export function blocksOf(lines: ScreenLine[]): ScreenLine[][] {
  const blocks = new Map<number | ScreenLine, ScreenLine[]>();
  for (const line of lines) blocks.set(line.block ?? line, [...(blocks.get(line.block ?? line) ?? []), line]);
  return [...blocks.values()];
}

export const textOfBlock = (block: ScreenLine[]): string => block.map(({ text }) => text).join(" ");

function rewriteBlock(block: ScreenLine[], rewrite: Rewrite): ScreenLine[] {
  const [first] = block;
  const before = textOfBlock(block);
  const text = rewrite(before);
  return first && text !== before ? [{ ...first, text, words: undefined }] : block;
}

/** A copy of an event with its texts rewritten: arguments, results, messages and the passages of a screen. */
export function rewriteEvent(event: SluiceEvent, rewrite: Rewrite): SluiceEvent {
  const { input, output, args, screen, gui } = event;
  const copy = { ...event };
  if (input !== undefined) copy.input = mapStrings(input, rewrite);
  if (output !== undefined) copy.output = mapStrings(output, rewrite);
  if (args) copy.args = mapFields(args, rewrite);
  if (screen)
    copy.screen = { ...screen, lines: blocksOf(screen.lines).flatMap((block) => rewriteBlock(block, rewrite)) };
  if (gui?.context) copy.gui = { ...gui, context: { ...gui.context, text: rewrite(gui.context.text) } };
  return copy;
}

const WORD = /[\p{L}\p{N}]+/gu;
const WORDS_AT_AN_END = 60;
const BETWEEN_WORDS = String.raw`(?:\\[nt]|[^\p{L}\p{N}])*`;
const optional = (marks: string): string =>
  [...marks].map((mark) => `(?:\\u{${mark.codePointAt(0)?.toString(16)}})?`).join("");
const patterns = new Map<string, RegExp>();

/** A long passage is known by its two ends, since a pattern has a size limit. */
function wordsPattern(words: string[]): string {
  const parts =
    words.length > 2 * WORDS_AT_AN_END ? [words.slice(0, WORDS_AT_AN_END), words.slice(-WORDS_AT_AN_END)] : [words];
  return parts.map((part) => part.join(BETWEEN_WORDS)).join(".*?");
}

/** Finds a passage however it was folded, quoted or escaped on its way into a result. */
export function passagePattern(passage: string): RegExp {
  const text = passage.trim();
  let pattern = patterns.get(text);
  if (!pattern) {
    const words = text.match(WORD) ?? ["(?!)"];
    const opening = text.slice(0, Math.max(0, text.search(WORD)));
    const closing = text.slice(text.lastIndexOf(words.at(-1) ?? "") + (words.at(-1)?.length ?? 0));
    pattern = new RegExp(optional(opening) + wordsPattern(words) + optional(closing), "gsu");
    patterns.set(text, pattern);
  }
  return pattern;
}

/** The events with a passage replaced wherever it stands, except in the user's own words. */
export function replacePassage(events: SluiceEvent[], passage: string, replacement: string): SluiceEvent[] {
  const pattern = passagePattern(passage);
  const rewrite: Rewrite = (text) => text.replace(pattern, () => replacement);
  return events.map((event) => (event.type === "root" ? event : rewriteEvent(event, rewrite)));
}
