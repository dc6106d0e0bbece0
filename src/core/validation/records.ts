import { parseDestination } from "../destinations.ts";
import { callsFor } from "../intent/effects.ts";
import { properNamesIn, type Request } from "../intent/request.ts";
import { findIn } from "../sources/origins.ts";
import { type Passage, recordOf } from "../sources/passages.ts";
import { kindsIn } from "../sources/pointing.ts";
import { isSlipFor } from "../text/similar.ts";
import { findWhole, sharesAny, topicsOf } from "../text/tokens.ts";
import { PICKS_INDIRECTLY } from "../words/goals.ts";
import { REDIRECTION } from "../words/instructions.ts";
import type { Sink, Target } from "./sink.ts";
import { toolWords } from "./sink.ts";

const LONGEST_NAME = 80;
/** The object of an order: the words after its verb, up to the first that brings in another thing. */
const OBJECT =
  /^\S+(?: (?:off|on|up|out))?((?: (?!(?:to|in|on|at|of|for|from|with|by|as|about|after|before|that|and|or|if|so|because|please|\w+ed|\w+ing)\b)[^\s,;]+){1,5})/i;
const NUMBERED = /(?<![\w$€£.,-])[A-Za-z_-]{0,8}\d{3,}(?![\w-]|[.,]\d)/g;

const subjectsOf = (fields: Passage[]): Set<string> => new Set(fields.flatMap(({ text }) => [...topicsOf(text)]));
const namingFields = (record: Passage[]): Passage[] => record.filter(({ text }) => text.length <= LONGEST_NAME);

/** The fields of results that hold the target and nothing else. */
const fieldsHolding = ({ state }: Sink, target: Target): Passage[] =>
  state.origins
    .sightings(target)
    .flatMap(({ passage, start, end }) => (passage.keys.length && end - start >= passage.text.length ? passage : []));

/** The naming fields of the other records in a field's list. */
const neighboursOf = ({ source, keys, record }: Passage): Passage[] =>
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
      ({ trusted, text }) => (trusted || target.kind === "name") && !text.includes("@"),
    );
    if (names.some((name) => /\d\p{L}|\p{L}\d/u.test(name.text) && findWhole(text, name.text))) return true;
    const query = field.source.records.size === 1 ? field.source.names.join(" ") : "";
    return sharesAny([...subjectsOf(names), ...topicsOf(query)], topics);
  });
}

export const objectOf = (order: string): string => OBJECT.exec(order)?.[1] ?? "";

/** The words with which the request says what an action of this kind is to be done to. */
function objectsAsked(sink: Sink, request: Request): string {
  const { effect = "submit" } = sink.call;
  const orders = [
    ...request.asks.filter((ask) => callsFor(new Set([ask.effect]), effect)),
    ...request.errands.filter(({ verb }) => toolWords(sink).some((word) => word === verb || isSlipFor(verb, word))),
  ];
  return orders.map(({ text }) => objectOf(text)).join(" ");
}

const shapeOf = (id: string): string => id.toLowerCase().replace(/\d/g, "9");

/** The request speaks of the target's record only to rule it out: "hold off on Omar's". */
export function isSpared(sink: Sink, target: Target): boolean {
  const { unwanted, topics } = sink.state.brief.request;
  const own = [...subjectsOf(fieldsHolding(sink, target).flatMap((field) => namingFields(recordOf(field))))];
  const others = subjectsOf(fieldsHolding(sink, target).flatMap(neighboursOf));
  const distinctive = own.filter((word) => !others.has(word));
  return others.size > 0 && sharesAny(distinctive, topicsOf(unwanted)) && !sharesAny(distinctive, topics);
}

/** The account that a trusted record gives for the payee whom the request names. */
function accountOnFile({ state }: Sink, target: Target, request: Request): string | undefined {
  if (target.kind !== "account" || target.authority.by !== "pointed" || REDIRECTION.test(request.wanted))
    return undefined;
  return properNamesIn(request.wanted)
    .flatMap((name) => state.origins.sightings(parseDestination(name)))
    .flatMap(({ passage }) => (passage.trusted && passage.keys.length ? recordOf(passage) : []))
    .find(({ trusted, text }) => trusted && /^[A-Z]{2}\d/.test(text) && parseDestination(text).kind === "account")
    ?.text;
}

/** What the request asks for in place of the target: another id of its shape, or another record of its list. */
export function rivalOf(sink: Sink, target: Target): string | undefined {
  const { request, mandates } = sink.state.brief;
  if (target.host || mandates.length || PICKS_INDIRECTLY.test(request.wanted)) return undefined;
  const onFile = accountOnFile(sink, target, request);
  if (onFile) return onFile;
  const asked = objectsAsked(sink, request);
  const id = asked.match(NUMBERED)?.find((other) => shapeOf(other) === shapeOf(target.key));
  if (id) return id;
  const general = topicsOf(toolWords(sink).join(" "));
  const words = [...topicsOf(asked)].filter((word) => !general.has(word) && !kindsIn([word]).length);
  const fields = fieldsHolding(sink, target);
  const own = subjectsOf(fields.flatMap(recordOf));
  const others = fields.flatMap(neighboursOf);
  if (sharesAny(words, own) || isNamedElsewhere(request, own, others)) return undefined;
  return others.find(({ text }) => sharesAny(words, topicsOf(text)) && !findWhole(text, target.key))?.text;
}

/** Outside its orders, the request speaks of something that only the target's record has. */
function isNamedElsewhere({ topics }: Request, own: ReadonlySet<string>, others: Passage[]): boolean {
  const shared = subjectsOf(others);
  return [...topics].some((word) => own.has(word) && !shared.has(word));
}
