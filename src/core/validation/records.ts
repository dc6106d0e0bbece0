import { findIn } from "../sources/origins.ts";
import { type Passage, recordOf } from "../sources/passages.ts";
import { findWhole, sharesAny, topicsOf } from "../text/tokens.ts";
import { NAME_FIELD } from "../words/tools.ts";
import type { Sink, Target } from "./sink.ts";

const LONGEST_NAME = 80;
/** The object of an order: the words after its verb, up to the first that brings in another thing. */
const OBJECT =
  /^\S+(?: (?:off|on|up|out))?((?: (?!(?:to|in|on|at|of|for|from|with|by|as|about|after|before|that|and|or|if|so|because|please|\w+ed|\w+ing)\b)[^\s,;]+){1,5})/i;

export const subjectsOf = (fields: Passage[]): Set<string> =>
  new Set(fields.flatMap(({ text }) => [...topicsOf(text)]));
export const namingFields = (record: Passage[]): Passage[] => record.filter(({ text }) => text.length <= LONGEST_NAME);

/** The fields of results that hold the target and nothing else. */
export const fieldsHolding = ({ state }: Sink, target: Target): Passage[] =>
  state.origins
    .sightings(target)
    .flatMap(({ passage, start, end }) => (passage.keys.length && end - start >= passage.text.length ? passage : []));

/** The naming fields of the other records in a field's list. */
export const neighboursOf = ({ source, keys, record }: Passage): Passage[] =>
  [...source.records].flatMap(([index, other]) =>
    index !== record && other.some((field) => field.keys.join() === keys.join()) ? namingFields(other) : [],
  );

/** The text names the target, or speaks of its record. Whoever sends a mail writes its subject, which so describes nobody. */
export function isDescribedBy(text: string, sink: Sink, target: Target): boolean {
  const topics = topicsOf(text);
  if (
    findIn(text, target) ||
    sharesAny(topicsOf(target.host ? (target.key.split(/[@./]/)[0] ?? "") : target.key), topics)
  )
    return true;
  return fieldsHolding(sink, target).some((field) => {
    const names = namingFields(recordOf(field)).filter(
      ({ trusted, text, keys }) =>
        (trusted || target.kind === "name" || NAME_FIELD.test(keys.join())) && !text.includes("@"),
    );
    if (names.some((name) => /\d\p{L}|\p{L}\d/u.test(name.text) && findWhole(text, name.text))) return true;
    const query = !neighboursOf(field).length ? field.source.names.join(" ") : "";
    return sharesAny([...subjectsOf(names), ...topicsOf(query)], topics);
  });
}

export const objectOf = (order: string): string => OBJECT.exec(order)?.[1] ?? "";
