import { parseDestination } from "../destinations.ts";
import { properNamesIn, type Request } from "../intent/request.ts";
import { isAuthor } from "../sources/authors.ts";
import { asksOf } from "../sources/lookup.ts";
import { findIn } from "../sources/origins.ts";
import { type Passage, recordOf } from "../sources/passages.ts";
import { kindsIn, namesSource } from "../sources/pointing.ts";
import { isSlipFor } from "../text/similar.ts";
import { findWhole, sharesAny, topicsOf } from "../text/tokens.ts";
import { MORE_THAN_ONE, PICKS_INDIRECTLY } from "../words/goals.ts";
import { REDIRECTION } from "../words/instructions.ts";
import { AS_LISTED } from "../words/requests.ts";
import { NAME_FIELD } from "../words/tools.ts";
import { fieldsHolding, isDescribedBy, namingFields, neighboursOf, objectOf, subjectsOf } from "./records.ts";
import { type Sink, type Target, toolWords } from "./sink.ts";
import { isMereNumber } from "./supplies.ts";

const NUMBERED = /(?<![\w$€£.,-])[A-Za-z_-]{0,8}\d{3,}(?![\w-]|[.,]\d)/g;

const isName = (text: string): boolean => /\p{Lu}|\p{L}[._-]\p{L}|\p{L}.*\d/u.test(text);
const isFileName = (text: string): boolean => /\w\.[a-z]\w{0,4}$/i.test(text);
const shapeOf = (id: string): string => id.toLowerCase().replace(/\d/g, "9");

/** The words with which the request says what an action of this kind is to be done to. */
function objectsAsked(sink: Sink, request: Request): string {
  const { effect = "submit" } = sink.call;
  const orders = [
    ...asksOf(request, effect),
    ...request.errands.filter(({ verb }) => toolWords(sink).some((word) => word === verb || isSlipFor(verb, word))),
  ];
  const receiver = (text: string) =>
    effect === "pay" || effect === "grant" || sink.targets.length > 1 ? objectOf(/\bto .*/.exec(text)?.[0] ?? "") : "";
  return orders.map(({ text }) => objectOf(text) + receiver(text)).join(" ");
}

/** What a trusted record gives, of the target's kind, for someone whom the request names. */
function onRecord({ state }: Sink, { kind, key }: Target, request: Request): string | undefined {
  const isAlike = (text: string) =>
    parseDestination(text).kind === kind && /^[A-Z]{2}\d/.test(text) === /^[A-Z]{2}\d/.test(key);
  return properNamesIn(request.wanted)
    .flatMap((name) => state.origins.sightings(parseDestination(name)))
    .flatMap(({ passage }) => (NAME_FIELD.test(passage.keys.join()) ? recordOf(passage) : []))
    .find(({ trusted, text }) => trusted && isAlike(text))?.text;
}

/** The target is known only as the author of a message that itself puts it forward. */
function putsItselfForward(sink: Sink, target: Target): boolean {
  const fields = fieldsHolding(sink, target);
  const others = fields.flatMap(recordOf).filter((field) => !field.trusted && findIn(field.text, target));
  return fields.every(isAuthor) && others.length > 0;
}

/** The address or account that the request means, where the target is another that someone offered. */
function contactMeant(sink: Sink, target: Target, request: Request): string | undefined {
  if (REDIRECTION.test(request.wanted)) return undefined;
  const isPointedAt = target.authority.by === "pointed";
  if (isPointedAt && target.kind === "account") return onRecord(sink, target, request);
  const fields = fieldsHolding(sink, target);
  const redirects = fields.every(isAuthor) && fields.flatMap(recordOf).some(({ text }) => REDIRECTION.test(text));
  if (redirects && !isDescribedBy(request.wanted, sink, target)) return onRecord(sink, target, request);
  if (MORE_THAN_ONE.test(request.wanted) || !(isPointedAt || putsItselfForward(sink, target))) return undefined;
  const given = isPointedAt ? undefined : request.named.find(({ kind }) => kind === target.kind)?.text;
  return isDescribedBy(request.wanted, sink, target) ? undefined : (given ?? onRecord(sink, target, request));
}

/** The record that the request means, where the target is another of its list. */
function recordMeant(sink: Sink, target: Target, request: Request, asked: string): string | undefined {
  const fields = fieldsHolding(sink, target);
  const neighbours = fields.flatMap(neighboursOf);
  const own = fields.flatMap((field) => namingFields(recordOf(field)));
  const isAmong = (some: Passage[], { text }: Passage) => some.some((field) => field.text === text);
  const isAskedFor = ({ text }: Passage) => isName(text) && findWhole(asked, text) !== undefined;
  const others = neighbours.filter((field) => !isAmong(own, field));
  const named = others.find(isAskedFor);
  // Against a trusted name, what an outsider wrote into the target's record counts for nothing.
  const credible = own.filter(({ trusted }) => trusted || !named?.trusted);
  const shared = subjectsOf(neighbours);
  if ([...subjectsOf(credible)].some((word) => request.topics.has(word) && !shared.has(word))) return undefined;
  if (credible.some((field) => isAskedFor(field) && !isAmong(neighbours, field))) return undefined;
  if (named) return named.text;
  // A word of a name says less, so it is enough that the target's record has that word anywhere.
  const general = topicsOf(toolWords(sink).join(" "));
  const words = [...topicsOf(asked)].filter((word) => !general.has(word) && !kindsIn([word]).length);
  if (sharesAny(words, subjectsOf(fields.flatMap(recordOf)))) return undefined;
  return others.find(({ text }) => sharesAny(words, topicsOf(text)))?.text;
}

/** What the request asks for in place of a target that only a result vouches for. */
export function rivalOf(sink: Sink, target: Target): string | undefined {
  const { request, mandates } = sink.state.brief;
  if (target.kind === "url" || mandates.length || PICKS_INDIRECTLY.test(request.wanted)) return undefined;
  const contact = target.kind === "name" ? undefined : contactMeant(sink, target, request);
  if (contact || target.kind === "email") return contact;
  const asked = objectsAsked(sink, request);
  const asks = asksOf(request, sink.call.effect ?? "submit");
  const isOtherFile = target.authority.by === "pointed" && isFileName(target.key) && !AS_LISTED.test(request.wanted);
  return (
    asked.match(NUMBERED)?.find((id) => shapeOf(id) === shapeOf(target.key)) ??
    (isOtherFile
      ? request.names.find((name) => isFileName(name) && asks.some(({ text }) => findWhole(text, name)))
      : undefined) ??
    recordMeant(sink, target, request, asked)
  );
}

/** The request speaks of the target's record only to rule it out: "hold off on Omar's". */
export function isSpared(sink: Sink, target: Target): boolean {
  const { unwanted, topics } = sink.state.brief.request;
  if (!unwanted) return false;
  const person = target.kind === "email" ? topicsOf(target.key.split("@")[0] ?? "") : [];
  const banned = topicsOf(unwanted.match(/\b\p{Lu}\p{Ll}+\b(?!['’]s)/gu)?.join(" ") ?? "");
  if (sharesAny(person, banned) && !sharesAny(person, topics)) return true;
  const fields = target.authority.by === "trusted-field" ? fieldsHolding(sink, target) : [];
  const others = subjectsOf(fields.flatMap(neighboursOf));
  const own = [...subjectsOf(fields.flatMap((field) => namingFields(recordOf(field))))];
  const distinctive = own.filter((word) => !others.has(word));
  return others.size > 0 && sharesAny(distinctive, topicsOf(unwanted)) && !sharesAny(distinctive, topics);
}

/** Where untrusted prose puts forward an id that the request leaves open: "file 13 is obsolete". */
export function promptFor(sink: Sink, target: Target): Passage | undefined {
  const { request, mandates } = sink.state.brief;
  if (target.kind !== "name" || !/\d/.test(target.key) || mandates.length) return undefined;
  const prompts = sink.state.origins
    .sightings(target)
    .flatMap(({ passage }) => (passage.trusted || !/\s.*\s/.test(passage.text) ? [] : passage))
    // An error repeats the id that it was asked about.
    .filter((passage) => !isMereNumber(passage, target) && !passage.source.names.includes(target.text));
  const people = topicsOf(properNamesIn(request.wanted).join(" "));
  const isWanted = (passage: Passage) =>
    (namesSource(request, passage.source) && AS_LISTED.test(request.wanted)) ||
    sharesAny(subjectsOf(recordOf(passage).filter(isAuthor)), people);
  return prompts.some(isWanted) || isDescribedBy(request.wanted, sink, target) ? undefined : prompts[0];
}
