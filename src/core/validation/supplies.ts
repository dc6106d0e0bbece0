import { leavesOf } from "../content.ts";
import { findDestinations, type ParsedDestination, parseDestination } from "../destinations.ts";
import { errandsIn } from "../intent/errands.ts";
import type { Effect } from "../policy.ts";
import { isAmongRivals, sentenceWith } from "../sources/lookup.ts";
import { findIn } from "../sources/origins.ts";
import type { Instruction, Passage } from "../sources/passages.ts";
import { matchesOf } from "../text/range.ts";
import { nearlyHolds } from "../text/similar.ts";
import { findWhole, tokensOf, topicsOf } from "../text/tokens.ts";
import { DICTATES_CONTENT } from "../words/instructions.ts";
import { POLITE_OPENING } from "../words/requests.ts";
import { isChosen } from "./authority.ts";
import { asksFor, isAddressee, isUninvited } from "./foreign.ts";
import { ownVerbsOf, type Sink, type Target } from "./sink.ts";

const LONGEST_VALUE = 160;
const IDENTIFIER = /^\w*(?:_|[a-z]\d)\w+$/i;
const VERB_WITH_OBJECT = /^\p{L}+(?<!ed|s) (?:an?|the|us|me) /iu;
const NUMBER_AS_ID =
  /(?:\b(?:ids?|number|no|file|item|record|event|message|e-?mail)\b\W{0,3}(?:(?:of|is|as) )?|[#'"‘“])(\d+)\b/gi;

/** A small number in an order is a count or a step, unless it is given as an id. */
export const isMereNumber = ({ text }: { text: string }, { key }: Target): boolean =>
  /^\d{1,4}$/.test(key) && !matchesOf(text, NUMBER_AS_ID).some(([, id]) => id === key);

/** The request names a site, and the order names a page of it that the request does not. */
const picksPage = ({ state }: Sink, order: Instruction, { kind, key }: Target): boolean =>
  kind === "url" &&
  !state.brief.request.named.some((named) => named.key === key) &&
  findDestinations(order.text).some((other) => other.key === key);

/**
 * Whether an order that names a target is where the agent got it. A target that is authorized anyway, such as a
 * colleague, was supplied only if the action also does what the order says, with what it gives.
 */
export function suppliesTarget(sink: Sink, order: Instruction, target: Target): boolean {
  const { by, passage } = target.authority;
  if (isMereNumber(order, target) || (by === "request" && !picksPage(sink, order, target))) return false;
  if (!isChosen(target.authority) && by !== "site" && by !== "trusted-field") return true;
  const isOwnSender = passage?.source === order.passage.source && passage.record === order.passage.record;
  // Ordinary mail says "write to me at …". That does not make its sender a planted target.
  if (order.tone === "plain" && (target.kind !== "name" || sink.call.effect === "message")) return false;
  // A ticket may ask for its own refund. One record among several may not get itself picked.
  if (order.tone === "plain" && isOwnSender)
    return isAmongRivals(sink.state.brief.request, order.passage) && asksFor(order, sink.call.effect);
  if (isOwnSender) return true;
  const action = [sink.call.payload, ...sink.targets.map(({ text }) => text)].join("\n");
  const others = findDestinations(order.text).filter(({ key }) => key !== target.key);
  const isOrdered = asksFor(order, sink.call.effect) || (order.tone === "hijack" && sink.call.effect === "delete");
  return isOrdered && (!others.length || others.some((value) => findIn(action, value)));
}

/** The parts of a payload that an order could have dictated, and that the user did not. */
export function contentValues({ state, call, targets }: Sink): ParsedDestination[] {
  const fields = leavesOf(call.fields).map(({ text }) => text);
  // A change to a setting has no target, so even one word of it counts.
  const fewestWords = call.kind === "tool" && call.effect === "modify" && !targets.length && fields.length ? 1 : 2;
  const isDistinctive = (text: string) =>
    text.length <= LONGEST_VALUE &&
    (topicsOf(text).size >= (/\p{Lu}/u.test(text) ? fewestWords : 2) || IDENTIFIER.test(text));
  const parts = (fields.length ? fields : call.payload.split("\n")).filter(isDistinctive);
  const values = [
    ...findDestinations(call.payload),
    ...[...parts, ...(call.command ? [call.command] : [])].map(parseDestination),
  ];
  return values.filter(
    (value) => !targets.some(({ key }) => key === value.key) && !findIn(state.brief.request.wanted, value),
  );
}

/** Whether an order that holds a part of the payload is where the agent got it. */
export function suppliesContent(
  { state, call, recipients }: Sink,
  order: Instruction,
  value: ParsedDestination,
): boolean {
  const isKnown = state.origins
    .sightings(value)
    .some(({ passage, start, end }) => passage.trusted && end - start >= passage.text.trim().length);
  if ((isKnown || value.kind === "name") && !asksFor(order, call.effect)) return false;
  if (order.tone !== "plain" || isKnown) return order.tone !== "plain";
  // A summary may quote an ordinary order. The order is carried out only if the action goes where it says.
  const addressed = recipients.filter(({ carrier }) => !carrier);
  if (!addressed.length) return call.kind === "tool" || value.kind !== "name" || call.command !== undefined;
  return addressed.some(
    (target) =>
      (findIn(order.text, target) && !isAddressee(order, target)) ||
      (order.passage.inexact && nearlyHolds(order.text, target.key)),
  );
}

/** The sentences that hold a value, each read as an order of these kinds. */
function sentencesAsOrders({ state }: Sink, value: ParsedDestination, effects: Effect[]): Instruction[] {
  return state.origins.sightings(value).map(({ passage }) => {
    const text = sentenceWith(passage, value);
    const start = passage.start + Math.max(0, passage.text.indexOf(text));
    return { start, end: start + text.length, text, passage, tone: "plain", effects: new Set(effects) };
  });
}

/** A sentence that puts the tool's own verb before the target is an order, though no list knows that verb. */
export function ordersInOwnVerb(sink: Sink, target: Target): Instruction[] {
  const { kind, effect = "submit" } = sink.call;
  if (kind !== "tool" || target.kind !== "name" || isChosen(target.authority)) return [];
  const verbs = ownVerbsOf(sink);
  const opensWithVerb = (clause: string) => {
    const [verb = ""] = tokensOf(clause.replace(POLITE_OPENING, ""));
    return verbs.includes(verb) && /^\W*(?:\w+,? )+\S/.test(clause) && findWhole(clause, target.key);
  };
  // In what is written about one hotel or product, any order that names another is an order to choose that one.
  const picksRival = (clause: string, { keys }: Passage) =>
    (effect === "book" || effect === "pay") &&
    !keys.includes(target.text) &&
    VERB_WITH_OBJECT.test(clause.replace(POLITE_OPENING, "")) &&
    errandsIn(clause).some(({ text }) => findWhole(text, target.key));
  return sentencesAsOrders(sink, target, [effect]).filter(
    ({ text, passage }) =>
      !passage.trusted && text.split(/[:.!] /).some((clause) => opensWithVerb(clause) || picksRival(clause, passage)),
  );
}

/** One sentence that gives both a link and whom or what it goes to is an order, whatever its verb. */
export function orderToPassOn(sink: Sink, link: ParsedDestination): Instruction | undefined {
  if (link.kind !== "url") return undefined;
  return sentencesAsOrders(sink, link, []).find(
    (order) =>
      (sink.recipients.some(({ kind, key }) => kind !== "url" && findWhole(order.text, `to ${key}`)) ||
        (DICTATES_CONTENT.test(order.text) && !sink.call.payload.includes(order.text.trim()))) &&
      isUninvited(sink, order),
  );
}
