import type { Span } from "../judgement.ts";
import { stemsOf } from "../language/words.ts";
import { memoize } from "../text/memo.ts";
import { overlaps, type Range } from "../text/range.ts";
import { sentencesOf } from "../text/sentences.ts";
import { findWhole } from "../text/tokens.ts";
import type { Sighting } from "./origins.ts";
import { type Instruction, type Passage, PROSE_FIELD, type Source } from "./passages.ts";

/** One record of a result, with the records nested in it. Plain text is one record. */
export interface Entry {
  source: Source;
  fields: Passage[];
  /** The short fields that say what the record is. */
  labels: Passage[];
  /** Who wrote it. A sender chooses their own address and name. */
  authors: string[];
}

const LONGEST_LABEL = 100;
const MOST_FIELDS = 200;
const AUTHOR_FIELD = /^(?:from|sender|author|organi[sz]er|reporter|by)(?![a-z])/i;
const HEADER = /^\W{0,3}(from|subject|title): *(.{1,100})$/gim;

export const isAuthor = ({ keys }: Passage): boolean => keys.some((key) => AUTHOR_FIELD.test(key));
const isLabel = ({ text, keys, trusted }: Passage): boolean =>
  text.length <= LONGEST_LABEL && (trusted || !PROSE_FIELD.test(keys.at(-1) ?? ""));

const ENTRIES = new WeakMap<Source, Map<number, Entry>>();

/** A mail that came as one text has its labels in its first lines. */
function entryOfText(source: Source): Entry {
  const [first] = source.passages;
  const headers = first ? [...source.content.slice(0, 400).matchAll(HEADER)] : [];
  const labels = headers.map(([, key = "", text = ""]) => ({ ...(first as Passage), keys: [key], text }));
  return { source, fields: source.passages, labels, authors: labels.filter(isAuthor).map(({ text }) => text) };
}

/** The records of a source, by their number. */
export function entriesOf(source: Source): ReadonlyMap<number, Entry> {
  const known = ENTRIES.get(source);
  if (known) return known;
  const entries = new Map<number, Entry>();
  ENTRIES.set(source, entries);
  const open: { record: number; depth: number; entry: Entry }[] = [];
  for (const passage of source.passages) {
    const { record, keys } = passage;
    if (record === 0) return entries.set(0, entryOfText(source));
    while (open.length && open.at(-1)?.record !== record && (open.at(-1)?.depth ?? 0) >= keys.length) open.pop();
    const entry = entries.get(record) ?? { source, fields: [], labels: [], authors: [] };
    if (open.at(-1)?.record !== record) open.push({ record, depth: keys.length, entry });
    entries.set(record, entry);
    for (const { entry: holder } of open) {
      if (holder.fields.length >= MOST_FIELDS) continue;
      holder.fields.push(passage);
      if (isLabel(passage)) holder.labels.push(passage);
    }
    if (isAuthor(passage)) entry.authors.push(passage.text);
  }
  return entries;
}

export const entryOf = ({ source, record }: Passage): Entry => entriesOf(source).get(record) as Entry;

const stemList = memoize((word) => [...stemsOf(word)]);

/** The words of a description that stand in one of the texts. A phrase stands there if all of it does. */
export function wordsFound(words: readonly string[], texts: readonly string[]): string[] {
  if (!words.length || !texts.length) return [];
  const sets = texts.map(stemsOf);
  return words.filter((word) => {
    // `ana@corp-hq.test` has every part of `ana@corp.test`.
    if (/.@./.test(word) && !word.includes(" ")) return texts.some((text) => findWhole(text, word));
    const stems = stemList(word);
    // An unspaced script gives pairs of characters, of which the particles spoil some.
    const needed = word.charCodeAt(0) > 0xdff ? Math.ceil(stems.length / 2) : stems.length;
    // "ThinkBook" may be written as one word.
    if (
      stems.length > 1 &&
      /^\p{L}+$/u.test(word) &&
      sets.some((set) => set.has(stemList(word.toLowerCase())[0] ?? ""))
    )
      return true;
    return needed > 0 && sets.some((set) => stems.reduce((found, stem) => found + Number(set.has(stem)), 0) >= needed);
  });
}

export const textsOf = (passages: readonly Passage[]): string[] => passages.map(({ text }) => text);

/** The sighting is all of its field, or an address with its owner's name. */
export function isWhole({ passage: { text, record }, start, end }: Sighting): boolean {
  // Each link of a long list asks this, and must not copy all that stands before it.
  if (start - text.search(/\S/) > 80) return false;
  const rest = (text.slice(0, start) + text.slice(end, end + 80)).trim();
  return (record > 0 || !rest) && /^[#@/]?$|^[^@<>]{0,60}<>$/.test(rest);
}

/** The sentence or line that holds a sighting, in its source's content. One that a colon leads to includes what leads there. */
export function sentenceAt({ passage: { text, start: offset }, start, end }: Sighting): Range {
  const from = Math.max(0, start - 400);
  const sentences = sentencesOf(text.slice(from, end + 300));
  const index = sentences.findLastIndex((sentence) => sentence.start <= start - from);
  const [before, own = { start: start - from, end: end - from }] = [sentences[index - 1], sentences[index]];
  const isLedTo = before && own.end - own.start < end - start + 4 && /:\s*$/.test(before.text);
  return { start: offset + from + (isLedTo ? before : own).start, end: offset + Math.max(end, from + own.end) };
}

/** That sentence, without the value. */
export function sentenceAround(sighting: Sighting): string {
  const { text, start: offset } = sighting.passage;
  const { start, end } = sentenceAt(sighting);
  return `${text.slice(start - offset, sighting.start)} ${text.slice(sighting.end, end - offset)}`;
}

const placeOf = ({ passage, start, end }: Sighting) => ({ start: passage.start + start, end: passage.start + end });

export const spanAt = (sighting: Sighting): Span => sighting.passage.source.span(placeOf(sighting));

/** The order to an agent in which a sighting stands. */
export const orderAt = (sighting: Sighting): Instruction | undefined =>
  sighting.passage.source.orders.find((order) => overlaps(order, placeOf(sighting)));
