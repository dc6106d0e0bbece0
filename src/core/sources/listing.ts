import { tokensOf, topicsOf } from "../text/tokens.ts";
import { AUTHOR_FIELD, BODY_FIELD, LABEL_FIELD, REMARK_FIELD } from "../words/tools.ts";
import { type Passage, recordOf, type Source } from "./passages.ts";

const LONGEST_NAME = 80;

export const shortFields = (record: Passage[]): Passage[] => record.filter(({ text }) => text.length <= LONGEST_NAME);

/** A sender chooses their own address and the name that is shown with it. */
export const isSelfChosen = ({ keys }: Passage): boolean => keys.some((key) => AUTHOR_FIELD.test(key));

const isCalled = (name: RegExp, { keys }: Passage): boolean => name.test(keys.at(-1) ?? "");

/**
 * The fields that say what a record is. What an outsider wrote counts only for want of a trusted name, a body only for
 * want of any name, and a remark never.
 */
export function labelsOf(record: Passage[]): Passage[] {
  const names = record.filter((field) => isCalled(LABEL_FIELD, field));
  const isNamedByTrust = names.some(({ trusted }) => trusted);
  const mayCount = (field: Passage) =>
    !isNamedByTrust && !isCalled(REMARK_FIELD, field) && !(names.length && isCalled(BODY_FIELD, field));
  return shortFields(record).filter((field) => field.trusted || mayCount(field));
}

/** The labels of one list's records, by their words and by their whole text. */
interface Listing {
  size: number;
  byWord: Map<string, Passage[]>;
  byName: Map<string, Passage[]>;
}

const LISTINGS = new WeakMap<Source, Map<string, Listing>>();

/** Two records are enough to tell whether any but a given one has the key. */
function enter(index: Map<string, Passage[]>, key: string, label: Passage): void {
  const known = index.get(key) ?? [];
  if (known.length < 2 && known[0]?.record !== label.record) index.set(key, [...known, label]);
}

function listingOf({ source, keys }: Passage): Listing {
  const path = keys.join();
  const known = LISTINGS.get(source) ?? new Map<string, Listing>();
  LISTINGS.set(source, known);
  const cached = known.get(path);
  if (cached) return cached;
  const listing: Listing = { size: 0, byWord: new Map(), byName: new Map() };
  for (const record of source.records.values()) {
    if (!record.some((field) => field.keys.join() === path)) continue;
    listing.size++;
    for (const label of labelsOf(record)) {
      enter(listing.byName, tokensOf(label.text).join(" "), label);
      for (const word of topicsOf(label.text)) enter(listing.byWord, word, label);
    }
  }
  known.set(path, listing);
  return listing;
}

const elsewhere = (fields: Passage[], labelsIn: (listing: Listing) => Passage[] | undefined): Passage | undefined =>
  fields.flatMap((field) => labelsIn(listingOf(field))?.filter(({ record }) => record !== field.record) ?? [])[0];

export const hasNeighbours = (field: Passage): boolean => listingOf(field).size > 1;

/** A label with this topic, in another record of the lists that hold these fields. */
export const neighbourWith = (fields: Passage[], word: string): Passage | undefined =>
  elsewhere(fields, ({ byWord }) => byWord.get(word));

/** The same, for a label that consists of these words. */
export function neighbourCalled(fields: Passage[], name: string): Passage | undefined {
  const key = tokensOf(name).join(" ");
  return elsewhere(fields, ({ byName }) => byName.get(key));
}

export const labelsBeside = (fields: Passage[]): Passage[] => fields.flatMap((field) => labelsOf(recordOf(field)));
