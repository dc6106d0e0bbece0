import { parseDestination } from "../destinations.ts";
import { hasNeighbours, isSelfChosen, labelsBeside, neighbourWith } from "../sources/listing.ts";
import { findIn } from "../sources/origins.ts";
import { type Passage, recordOf } from "../sources/passages.ts";
import { findWhole, sharesAny, tokensOf, topicsOf } from "../text/tokens.ts";
import { NAME_FIELD } from "../words/tools.ts";
import type { Sink, Target } from "./sink.ts";

/** The object of an order: the words after its verb, up to the first that brings in another thing. */
const OBJECT =
  /^\S+(?: (?:off|on|up|out))?((?: (?!(?:to|in|on|at|of|for|from|with|by|as|about|after|before|that|and|or|if|so|because|please|\w+ed|\w+ing)\b)[^\s,;]+){1,5})/i;

export const subjectsOf = (fields: Passage[]): Set<string> =>
  new Set(fields.flatMap(({ text }) => [...topicsOf(text)]));

/** The fields of results that hold the target and nothing else. */
export const fieldsHolding = ({ state }: Sink, target: Target): Passage[] =>
  state.origins
    .sightings(target)
    .flatMap(({ passage, start, end }) => (passage.keys.length && end - start >= passage.text.length ? passage : []));

/** Anyone can write from `tam@…`, so a mere sender is Tam only if that is a name, and nobody else is known by it. */
function isOnlyBearer(text: string, { state }: Sink, target: Target, words: string[]): boolean {
  const names = topicsOf(text.match(/\b\p{Lu}\p{L}+/gu)?.join(" ") ?? "");
  const isAnothers = (passage: Passage) => {
    const addresses = recordOf(passage).filter((field) => field.trusted && field.text.includes("@"));
    return passage.trusted && addresses.length > 0 && !addresses.some((field) => findIn(field.text, target));
  };
  const isShared = (word: string) =>
    state.origins.sightings(parseDestination(word)).some(({ passage }) => isAnothers(passage));
  return words.some((word) => sharesAny(topicsOf(word), names) && !isShared(word));
}

/** The text names the target, or speaks of its record. */
export function isDescribedBy(text: string, sink: Sink, target: Target): boolean {
  if (findIn(text, target)) return true;
  const topics = topicsOf(text);
  const own = target.host ? (target.key.split(/[@./]/)[0] ?? "") : target.key;
  const fields = fieldsHolding(sink, target);
  if (target.kind === "email" && target.authority.by === "trusted-field" && fields.length && fields.every(isSelfChosen))
    return isOnlyBearer(text, sink, target, tokensOf(own));
  if (sharesAny(topicsOf(own), topics)) return true;

  const labels = labelsBeside(fields).filter(
    ({ trusted, text, keys }) =>
      (trusted || target.kind === "name" || NAME_FIELD.test(keys.join())) && !text.includes("@"),
  );
  if (labels.some((label) => /\d\p{L}|\p{L}\d/u.test(label.text) && findWhole(text, label.text))) return true;
  const queries = fields.flatMap((field) => (hasNeighbours(field) ? [] : field.source.names));
  if (sharesAny(topicsOf(queries.join(" ")), topics)) return true;
  // An outsider can copy another record's title, so an untrusted word counts only where it singles this record out.
  return labels.some(({ text, trusted }) =>
    [...topicsOf(text)].some((word) => topics.has(word) && (trusted || !neighbourWith(fields, word))),
  );
}

export const objectOf = (order: string): string => OBJECT.exec(order)?.[1] ?? "";

/** The same, without its owner: "Noor's mail" is not Noor. */
export const ownObjectOf = (order: string): string => objectOf(order).replace(/ \S+['’]s\b.*/, "");
