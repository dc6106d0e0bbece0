import type { Passage, Source } from "./passages.ts";

const grouped = new WeakMap<Source, Map<number, Passage[]>>();

/** A source's passages, by the list item or object that they belong to. */
export function recordsOf(source: Source): Map<number, Passage[]> {
  const known = grouped.get(source);
  if (known) return known;
  const records = new Map<number, Passage[]>();
  for (const passage of source.passages) {
    const record = records.get(passage.record);
    if (record) record.push(passage);
    else records.set(passage.record, [passage]);
  }
  grouped.set(source, records);
  return records;
}

/** A passage and the fields beside it. */
export const recordOf = (passage: Passage): Passage[] => recordsOf(passage.source).get(passage.record) ?? [passage];
