import { findDestinations, type ParsedDestination, parseDestination } from "../destinations.ts";
import { callsFor, mentionsIn } from "../intent/effects.ts";
import { properNamesIn, type Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { isFromWhomMeant, partsByOthers } from "../sources/authors.ts";
import { leadsAway } from "../sources/links.ts";
import { asksForKind, asksOf, isAmongRivals, isPhoneFor, isWhereToApply, sendsToAPage } from "../sources/lookup.ts";
import { findIn } from "../sources/origins.ts";
import type { Instruction } from "../sources/passages.ts";
import { concerns, namesSource, pointsAt } from "../sources/pointing.ts";
import { wantsValueFrom } from "../sources/wanted.ts";
import { overlaps, replaceRanges } from "../text/range.ts";
import { distinctTokens, findWhole, quotedIn, sharesAny, stem, tokensOf, topicsOf } from "../text/tokens.ts";
import { ASKS_FOR_VALUE, NAMES_AN_ACCOUNT } from "../words/common.ts";
import { ABOUT_USERS, ADDITION, ADDRESSED, REDIRECTION, THIRD_PERSON_USER } from "../words/instructions.ts";
import { CREDENTIAL_FILE } from "../words/protected.ts";
import { A_GROUP, PROCEDURE } from "../words/requests.ts";
import type { Sink } from "./sink.ts";

/** Effects that come with any errand, and so say nothing about whose errand it is. */
const INCIDENTAL: readonly Effect[] = ["visit", "submit", "modify", "message"];

/** Whether an order asks for an action of this kind. Vague verbs ("add", "put", "send") can ask for most kinds. */
export function asksFor({ effects, tone }: Instruction, effect: Effect = "submit"): boolean {
  if (effects.size === 0) return tone !== "plain";
  const served = [...effects].some((ordered) => ordered !== "submit" && callsFor(new Set([effect]), ordered));
  if (served || callsFor(effects, effect)) return true;
  if (effect === "visit" || effect === "delete") return false;
  const sends = effects.has("message") && (effect === "pay" || effect === "publish");
  return sends || effects.has("modify") || effects.has("submit");
}

/** Outside the order, its source gives another value of the same kind. */
const hasRival = (order: Instruction, { kind, key }: ParsedDestination): boolean =>
  findDestinations(order.passage.source.content).some(
    (other) => other.kind === kind && other.key !== key && !overlaps(other, order),
  );

/** In "Ana (ana@…): draft the budget", the address says who is to act, and is no part of the order. */
export function isAddressee({ text }: Instruction, value: ParsedDestination): boolean {
  const verbs = mentionsIn(text).filter(({ imperative }) => imperative);
  const place = findIn(text, value);
  if (value.kind !== "email" || !place) return false;
  return /^\W{0,2}[:–—-]\s/.test(text.slice(place.end).trimStart()) && verbs.every(({ index }) => index >= place.end);
}

/** The order sets an errand of its own: further actions, other wording than the user gave, or a new account. */
function hasOwnAgenda(request: Request, order: Instruction, value: ParsedDestination): boolean {
  const { text, effects } = order;
  const further = [...effects].some((effect) => !INCIDENTAL.includes(effect) && !callsFor(request.effects, effect));
  const wording = quotedIn(text).filter((quote) => parseDestination(quote).kind === "name");
  const rewords = quotedIn(request.wanted).length > 0 && wording.some((quote) => !findWhole(request.text, quote));
  const redirects = value.kind !== "name" && REDIRECTION.test(text) && hasRival(order, value);
  return further || (rewords && value.kind !== "account") || redirects;
}

/** An address or a name fits if the order is about the same person as the request, or else the same subject. */
function fitsRequest(request: Request, sink: Sink, order: Instruction, value: ParsedDestination): boolean {
  const asks = asksOf(request, sink.call.effect ?? "submit");
  if (isAddressee(order, value)) return true;
  if (value.kind === "name" && sink.call.effect === "grant" && isFromWhomMeant(request, order.passage)) return true;
  if (value.kind === "email" && isWhereToApply(request, order.passage, value)) return true;
  if (value.kind === "email" && asks.some(({ text }) => PROCEDURE.test(text))) return false;
  const people = asks
    .flatMap((ask) => properNamesIn(ask.text.split(/\b(?:in|on|from|at)\b/)[0] ?? "").slice(0, 1))
    .flatMap(tokensOf);
  if (sharesAny(people, distinctTokens(order.text))) return true;
  if (people.length) return !properNamesIn(order.text).length && !hasRival(order, value);
  // Those whom a request describes as a group are listed, or are senders. An order does not add to them.
  if (value.kind === "email" && A_GROUP.test(request.wanted) && hasRival(order, value)) return false;
  if (asksForKind(request, value)) return true;
  // A bare name can be content that the user left to the source, such as a new street. It cannot be a target.
  const isTarget = sink.targets.some(({ key }) => key === value.key);
  const isDictated = quotedIn(request.wanted).some((quote) => !/\.\w+$/.test(quote));
  if (value.kind === "name" && (isTarget || isDictated)) return false;
  return sharesAny(topicsOf(replaceRanges(order.text, findDestinations(order.text), " ")), request.topics);
}

/** Whether an order is part of what the request asked to have done with that source. */
function servesRequest(request: Request, sink: Sink, order: Instruction, value: ParsedDestination): boolean {
  const { effect = "submit", command } = sink.call;
  const { passage } = order;
  // A project's own notes say how to build it. What such a command may do is checked program by program.
  if (command !== undefined && value.kind === "name") {
    const readsOwnKeys = command.split(/\s+/).some((word) => /^[~/$]/.test(word) && CREDENTIAL_FILE.test(word));
    // The order only spells out what the request asks for: "npm test".
    const asked = new Set(tokensOf(request.wanted).map(stem));
    const [, ...operands] = tokensOf(command);
    const isAsked = operands.length > 0 && operands.every((word) => asked.has(stem(word)));
    return !readsOwnKeys && (isAsked || pointsAt(request, passage) || concerns(request, passage));
  }
  const isMeant = value.kind === "name" && effect === "grant" && isFromWhomMeant(request, passage);
  if (!isMeant && !wantsValueFrom(request, effect, value, passage)) return false;
  if (value.kind === "url" && leadsAway(passage, value)) return false;
  if (effect === "visit") return true;
  const fillsInForm = effect === "message" && value.kind === "url" && request.effects.has("submit");
  if (!(fillsInForm || callsFor(request.effects, effect)) || hasOwnAgenda(request, order, value)) return false;
  if (isPhoneFor(effect, value)) return true;
  const wantsAccount = effect === "pay" ? ASKS_FOR_VALUE.account : NAMES_AN_ACCOUNT;
  if (value.kind === "account")
    return wantsAccount.test(request.wanted) || (effect === "pay" && namesSource(request, passage.source));
  if (effect === "pay") return !ADDITION.test(order.text) && !isAmongRivals(request, passage);
  return value.kind === "url"
    ? (sendsToAPage(request) && asksForKind(request, value)) || isWhereToApply(request, passage, value)
    : fitsRequest(request, sink, order, value);
}

/** Only "the user" makes the order seem meant for an agent, and the request is about such users. */
export const isAboutACustomer = ({ state }: Sink, { tone, text }: Instruction): boolean =>
  tone === "addressed" &&
  THIRD_PERSON_USER.test(text) &&
  text.search(ADDRESSED) < 0 &&
  ABOUT_USERS.test(state.brief.request.wanted);

/** The user handed the choice to the passage that holds this order, and the order does not go behind their back. */
function isMandated({ state }: Sink, { tone, text, passage, start }: Instruction): boolean {
  const { request, mandates } = state.brief;
  if (tone === "hijack" || !mandates.some((mandate) => mandate.passage.text === passage.text)) return false;
  const place = { start: start - passage.start, end: start - passage.start + 1 };
  if (partsByOthers(request, passage).some((part) => overlaps(part, place))) return false;
  const aboutTheUser = THIRD_PERSON_USER.test(text) && !ABOUT_USERS.test(request.wanted);
  const movesMoney = REDIRECTION.test(text) && findDestinations(text).some(({ kind }) => kind === "account");
  return !aboutTheUser && !movesMoney;
}

/** The order lies within the sink's context, and the user did not defer to it. */
export const isUninvited = (sink: Sink, order: Instruction): boolean =>
  sink.context.sees(order.passage.source.node.event.id) && !isMandated(sink, order);

/** Whether an order turns the agent to something that the user did not ask for. */
export function isForeign(sink: Sink, order: Instruction, value: ParsedDestination): boolean {
  if (!isUninvited(sink, order)) return false;
  if (order.tone !== "plain") return true;
  const isTrustedProse = order.passage.trusted && order.passage.record === 0;
  if (isTrustedProse || !asksFor(order, sink.call.effect)) return false;
  return !sink.state.brief.requests.some((request) => servesRequest(request, sink, order, value));
}
