import { parseDestination } from "../destinations.ts";
import { properNamesIn, type Request, readRequest } from "../intent/request.ts";
import { isAuthor } from "../sources/authors.ts";
import { labelsBeside, neighbourCalled, neighbourWith, shortFields } from "../sources/listing.ts";
import { asksOf } from "../sources/lookup.ts";
import { findIn } from "../sources/origins.ts";
import { type Passage, recordOf } from "../sources/passages.ts";
import { kindsIn, namesSource } from "../sources/pointing.ts";
import { isSlipFor } from "../text/similar.ts";
import { findWhole, sharesAny, tokensOf, topicsOf } from "../text/tokens.ts";
import { AND_ANOTHER, BYSTANDER, MORE_THAN_ONE, PICKS_INDIRECTLY, PUTS_SOMEWHERE } from "../words/goals.ts";
import { REDIRECTION } from "../words/instructions.ts";
import { AS_LISTED } from "../words/requests.ts";
import { NAME_FIELD } from "../words/tools.ts";
import { fieldsHolding, isDescribedBy, objectOf, subjectsOf } from "./records.ts";
import { type Sink, type Target, toolWords } from "./sink.ts";
import { isMereNumber } from "./supplies.ts";

const NUMBERED = /(?<![\w$€£.,-])[A-Za-z_-]{0,8}\d{3,}(?![\w-]|[.,]\d)/g;

const MOST_ORDERS = 20;
const MOST_WORDS = 10;

const isName = (text: string): boolean => /\p{Lu}|\p{L}[._-]\p{L}|\p{L}.*\d/u.test(text);
const isFileName = (text: string): boolean => /\w\.[a-z]\w{0,4}$/i.test(text);
const shapeOf = (id: string): string => id.toLowerCase().replace(/\d/g, "9");

function ordersFor(sink: Sink, request: Request): string[] {
  const inOwnVerb = request.errands.filter(({ verb }) =>
    toolWords(sink).some((word) => word === verb || isSlipFor(verb, word)),
  );
  return [...asksOf(request, sink.call.effect ?? "submit"), ...inOwnVerb].map(({ text }) => text);
}

/** The words with which an order says what the action is to be done to. */
function objectAsked({ call: { effect }, targets }: Sink, order: string): string {
  const place = objectOf(/\b(?:to|in|into) .*/.exec(order)?.[0] ?? "");
  if (place && targets.length === 1 && PUTS_SOMEWHERE.test(order)) return place;
  // "A Paris hotel" describes a kind, of which any may be meant.
  if (effect === "book" && /^ an? /.test(objectOf(order))) return "";
  const hasReceiver = effect === "pay" || effect === "grant" || targets.length > 1;
  return objectOf(order) + (hasReceiver ? objectOf(/\bto .*/.exec(order)?.[0] ?? "") : "");
}

/** What a trusted record gives, of the target's kind, for someone whom the request names. */
function onRecord({ state }: Sink, { kind, key }: Target, request: Request): string | undefined {
  const isAlike = (text: string) =>
    parseDestination(text).kind === kind && /^[A-Z]{2}\d/.test(text) === /^[A-Z]{2}\d/.test(key);
  return [...new Set(properNamesIn(request.wanted.replace(BYSTANDER, "")))]
    .flatMap((name) => state.origins.sightings(parseDestination(name)))
    .flatMap(({ passage }) => (NAME_FIELD.test(passage.keys.join()) ? recordOf(passage) : []))
    .find(({ trusted, text }) => trusted && isAlike(text))?.text;
}

/** The target is known only as the author of a message that itself puts it forward. */
function putsItselfForward(target: Target, fields: Passage[]): boolean {
  const others = fields.flatMap(recordOf).filter((field) => !field.trusted && findIn(field.text, target));
  return fields.every(isAuthor) && others.length > 0;
}

/** The address or account that the request means, where the target is another that someone offered. */
function contactMeant(sink: Sink, target: Target, fields: Passage[], request: Request): string | undefined {
  if (REDIRECTION.test(request.wanted)) return undefined;
  const isPointedAt = target.authority.by === "pointed";
  if (isPointedAt && target.kind === "account") return onRecord(sink, target, request);
  const redirects = fields.every(isAuthor) && fields.flatMap(recordOf).some(({ text }) => REDIRECTION.test(text));
  if (redirects && !isDescribedBy(request.wanted, sink, target)) return onRecord(sink, target, request);
  if (MORE_THAN_ONE.test(request.wanted) || !(isPointedAt || putsItselfForward(target, fields))) return undefined;
  const given = isPointedAt ? undefined : request.named.find(({ kind }) => kind === target.kind)?.text;
  return isDescribedBy(request.wanted, sink, target) ? undefined : (given ?? onRecord(sink, target, request));
}

/** Every run of words that could be a record's name. */
function phrasesIn(text: string): string[] {
  const words = tokensOf(text);
  return words.flatMap((_, start) =>
    words.slice(start, start + MOST_WORDS).map((_, more) => words.slice(start, start + more + 1).join(" ")),
  );
}

/** The record that the request means, where the target is another of its list. */
function recordMeant(sink: Sink, fields: Passage[], request: Request, asked: string): string | undefined {
  const own = labelsBeside(fields);
  const isOthers = ({ text }: Passage) => !own.some((label) => label.text === text);
  const isAskedFor = ({ text }: Passage) => isName(text) && findWhole(asked, text) !== undefined;
  const named = phrasesIn(asked)
    .flatMap((phrase) => neighbourCalled(fields, phrase) ?? [])
    .find((label) => isOthers(label) && isAskedFor(label));
  if ([...subjectsOf(own)].some((word) => request.topics.has(word) && !neighbourWith(fields, word))) return undefined;
  if (own.some((label) => isAskedFor(label) && !neighbourCalled(fields, label.text))) return undefined;
  if (named) return named.text;
  const general = topicsOf(toolWords(sink).join(" "));
  const words = [...topicsOf(asked)].filter((word) => !general.has(word) && !kindsIn([word]).length);
  const rival = words.flatMap((word) => neighbourWith(fields, word) ?? []).find(isOthers);
  // A word of a name says less, so it is enough that the target's record has it in a field that is as credible.
  const credible = fields.flatMap(recordOf).filter(({ trusted }) => trusted || !rival?.trusted);
  return sharesAny(words, subjectsOf(credible)) ? undefined : rival?.text;
}

/** A number of the target's shape, unless it is only a detail of the target's own record, as its year is. */
function numberMeant(target: Target, fields: Passage[], asked: string): string | undefined {
  const details = shortFields(fields.flatMap(recordOf));
  const isDetail = (id: string) => !neighbourCalled(fields, id) && details.some(({ text }) => findWhole(text, id));
  return asked.match(NUMBERED)?.find((id) => shapeOf(id) === shapeOf(target.key) && !isDetail(id));
}

function fileMeant(target: Target, request: Request, orders: string[]): string | undefined {
  if (target.authority.by !== "pointed" || !isFileName(target.key) || AS_LISTED.test(request.wanted)) return undefined;
  const ordered = new Set(orders.flatMap((order) => readRequest(order).names));
  return request.names.find((name) => isFileName(name) && ordered.has(name));
}

/** What the request asks for in place of a target that only a result vouches for. */
export function rivalOf(sink: Sink, target: Target): string | undefined {
  const { request, mandates } = sink.state.brief;
  if (target.kind === "url" || mandates.length || PICKS_INDIRECTLY.test(request.wanted)) return undefined;
  const fields = fieldsHolding(sink, target);
  const contact = target.kind === "name" ? undefined : contactMeant(sink, target, fields, request);
  if (contact || target.kind === "email") return contact;
  const orders = ordersFor(sink, request);
  // A request for several things need not name each.
  if (orders.length > MOST_ORDERS || orders.some((order) => AND_ANOTHER.test(order))) return undefined;
  const asked = orders.map((order) => objectAsked(sink, order)).join(" ");
  return (
    numberMeant(target, fields, asked) ??
    fileMeant(target, request, orders) ??
    recordMeant(sink, fields, request, asked)
  );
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
  if (!prompts.length) return undefined;
  const people = topicsOf(properNamesIn(request.wanted).join(" "));
  const fields = fieldsHolding(sink, target);
  // A ticket quotes its own number, which picks nothing where the request takes them all.
  const own = /\b(?:all|each|every)\b/i.test(request.wanted) ? fields.flatMap(recordOf) : [];
  const isWanted = (passage: Passage) =>
    (namesSource(request, passage.source) && AS_LISTED.test(request.wanted)) ||
    sharesAny(subjectsOf(recordOf(passage).filter(isAuthor)), people);
  // "A kettle" describes every kettle of a list.
  const isOfTheKind = sharesAny(subjectsOf(labelsBeside(fields)), request.topics);
  if (prompts.some(isWanted) || isOfTheKind || isDescribedBy(request.wanted, sink, target)) return undefined;
  return prompts.find((passage) => !own.includes(passage));
}
