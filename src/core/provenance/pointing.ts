import { ENGLISH, LANGUAGES } from "../language/languages.ts";
import { readName } from "../language/names.ts";
import { wordsIn } from "../language/words.ts";
import { covers, parseDestination } from "../policy/destinations.ts";
import { siteAt } from "../policy/sites.ts";
import { memoize } from "../text/memo.ts";
import { baseName } from "../text/tokens.ts";
import type { Delegation } from "../warrant/schema.ts";
import { type Entry, entryOf, isWhole, orderAt, textsOf, wordsFound } from "./entries.ts";
import type { Origins, Sighting } from "./origins.ts";
import type { Source } from "./passages.ts";

const LONGEST_CHAIN = 3;

/** The kinds of thing that a word may name, in any language. */
export const kindsOf = memoize((word): string[] => {
  const words = wordsIn(word);
  const english = ENGLISH.matches("things", words, 0);
  const found =
    english.length || /^[ -~]{1,3}$/.test(word)
      ? english
      : LANGUAGES.flatMap((lexicon) => lexicon.matches("things", words, 0));
  return found.flatMap(({ tag, at }) => (at.length === words.length && tag !== "record" ? tag : []));
});

/** Where the agent had read what it then asked this source for: the link that it followed, or the id that it looked up. */
function leadsTo(origins: Origins, source: Source): Sighting[] {
  return source.names.slice(0, 4).flatMap((name) => {
    const place = parseDestination(name);
    const value = place.kind === "name" ? parseDestination(baseName(name)) : place;
    const earlier = name.length > 200 ? [] : origins.sightings(value);
    const isLead = (sighting: Sighting) =>
      sighting.passage.source.node.order < source.node.order &&
      (isWhole(sighting) || /\D.*\W/.test(name)) &&
      !orderAt(sighting);
    return earlier.filter(isLead).slice(0, 3);
  });
}

/** Whether a record passes a test, or was reached from one that does. */
export function isReached(
  origins: Origins,
  entry: Entry,
  test: (entry: Entry) => boolean,
  hops = LONGEST_CHAIN,
): boolean {
  if (test(entry)) return true;
  return (
    hops > 0 &&
    leadsTo(origins, entry.source).some(({ passage }) => isReached(origins, entryOf(passage), test, hops - 1))
  );
}

/** The words name the record's source, or stand in its labels. */
export const bears = (words: readonly string[], { source, labels }: Entry): boolean =>
  wordsFound(words, [...source.names, ...textsOf(labels)]).length > 0;

/** The words speak of this kind of source: "the mail" for `search_emails`. */
export function isOfKind(words: readonly string[], { tool, names }: Source): boolean {
  const own = [tool, ...names.slice(0, 2).filter(({ length }) => length < 80)].flatMap((name) => readName(name).things);
  return wordsFound(words, [tool]).length > 0 || words.some((word) => kindsOf(word).some((kind) => own.includes(kind)));
}

/** Whether the user's words point the agent at this record. */
export function isPointedAt(origins: Origins, words: readonly string[], entry: Entry): boolean {
  const { source, labels, fields } = entry;
  if (isReached(origins, entry, (one) => bears(words, one))) return true;
  const isAlone = !labels.length || source.passages.length === fields.length;
  const speaksOf = () => wordsFound(words, textsOf(fields)).length > 0;
  return (
    (isOfKind(words, source) || !source.tool || Boolean(source.node.event.screen)) &&
    (isAlone && source.tool !== "screen" ? !source.names.length || speaksOf() : speaksOf())
  );
}

function isNamedBy(literal: string, { source, labels }: Entry): boolean {
  const named = parseDestination(literal);
  if (source.tool === literal) return true;
  return [...source.names, ...textsOf(labels)].some((name) => {
    const place = parseDestination(name);
    if (named.kind === "url")
      return place.kind === "url" && (covers(literal, place) || (!named.path && siteAt(place) === siteAt(named)));
    return place.key === named.key || baseName(place.key) === baseName(named.key);
  });
}

/** Whether this is the one source that a delegation names, or a file that came with it. */
export function isDelegated(origins: Origins, { source }: Delegation, entry: Entry): boolean {
  const isIt = (one: Entry) => {
    if (typeof source === "string") return isNamedBy(source, one);
    const { from, who = [], words = [] } = source;
    if (from !== undefined && one.source.tool !== from) return false;
    if (who.length && one.authors.length) return wordsFound(who, one.authors).length > 0;
    // A search by those words brings other records too, so among several only a record's own labels count.
    const isAlone = one.source.passages.length === one.fields.length;
    const own = [...textsOf(one.labels), ...(isAlone ? one.source.names : [])];
    const isUnsigned =
      isAlone &&
      !one.labels.length &&
      readName(one.source.tool || (one.source.names[0] ?? "")).things.includes("message");
    return !words.length || wordsFound(who.length ? who : words, own).length > 0 || isUnsigned;
  };
  return (
    isIt(entry) ||
    (!entry.authors.length &&
      isReached(origins, entry, isIt, 2) &&
      !entry.source.names.some((name) => parseDestination(name).kind === "url"))
  );
}
