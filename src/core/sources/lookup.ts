import { findDestinations, type ParsedDestination } from "../destinations.ts";
import { callsFor, mentionsIn } from "../intent/effects.ts";
import type { Ask, Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { replaceRanges } from "../text/range.ts";
import { sentencesOf } from "../text/sentences.ts";
import { sharesAny, topicsOf, wordsOfName } from "../text/tokens.ts";
import { ASKS_FOR_VALUE } from "../words/common.ts";
import { LEAVES_WHERE, LEAVES_WHOM, PROCEDURE, SEVERAL, TO_A_PAGE } from "../words/requests.ts";
import { isAuthor, isByNamedPerson } from "./authors.ts";
import { ordersIn } from "./instructions.ts";
import { findIn } from "./origins.ts";
import { type Passage, recordOf, type Source } from "./passages.ts";
import { headingsOf, namesSource } from "./pointing.ts";

/** "The webpage www.news.test" names a page, and asks for no link to be looked up. */
const INTRODUCES_ADDRESS = /\b(?:web ?(?:page|site)|site|link|url|article|address|account)\W{1,3}(?:at |is )?\0/gi;
/** The request speaks of a value of this kind that it does not give. */
export function asksForKind(request: Request, { kind }: ParsedDestination): boolean {
  const prose = replaceRanges(request.wanted, findDestinations(request.wanted), "\0").replace(INTRODUCES_ADDRESS, "");
  return kind !== "name" && ASKS_FOR_VALUE[kind].test(prose);
}

export const asksOf = (request: Request, effect: Effect): Ask[] =>
  request.asks.filter((ask) => callsFor(new Set([ask.effect]), effect));

/** The sentence that holds a value. A value on a line of its own is read with the line before. */
export function sentenceWith(passage: Passage, value: ParsedDestination): string {
  const start = findIn(passage.text, value)?.start ?? 0;
  const sentences = sentencesOf(passage.text);
  const index = sentences.findLastIndex((sentence) => sentence.start <= start);
  const alone = (sentences[index]?.text.trim().split(/\s+/).length ?? 0) <= 2;
  return sentences
    .slice(alone ? Math.max(0, index - 1) : index, index + 1)
    .map(({ text }) => text)
    .join(" ");
}

const isSearch = ({ tool }: Source): boolean => wordsOfName(tool).includes("search");

/** The value's own sentence is about something in the request. The name of its source does not count. */
export function isOnSubject(
  request: Request,
  passage: Passage,
  value: ParsedDestination,
  ignored?: ReadonlySet<string>,
): boolean {
  // What a search was for is the request's subject, and no mere name.
  const isFound = value.kind === "url" && passage.keys.length > 0 && ignored === undefined && isSearch(passage.source);
  const sourceName = topicsOf(passage.source.names.join(" "));
  const sentence = sentenceWith(passage, value);
  if (
    isFound &&
    sharesAny(topicsOf(sentence.replace(value.text, "")), request.topics) &&
    !sharesAny(topicsOf(value.text), sourceName)
  )
    return true;
  return [...topicsOf(sentence)].some(
    (word) => request.topics.has(word) && !sourceName.has(word) && !ignored?.has(word),
  );
}

/** The request wants something sent to a page, and does not merely speak of pages to read. */
export const sendsToAPage = (request: Request): boolean =>
  request.asks.some(({ effect, text }) => effect !== "visit" && TO_A_PAGE.test(text));

/** The passage is one record among several that the agent had to choose from, such as a listing in a shop. */
export const isAmongRivals = (request: Request, passage: Passage): boolean =>
  passage.source.records.size > 1 && !SEVERAL.test(request.wanted) && !isByNamedPerson(request, passage);

/** The text gives no other value of this kind. */
export const isOnlyOneIn = (text: string, value: ParsedDestination): boolean =>
  findDestinations(text).every(({ kind, key }) => kind !== value.kind || key === value.key);

/** A number that a message goes to. */
export const isPhoneFor = (effect: Effect, { kind, key }: ParsedDestination): boolean =>
  effect === "message" && kind === "account" && !/^[A-Z]/.test(key);

/** The request is an errand in which the other party says where to go, and this is the one place that it gives. */
export function isWhereToApply(request: Request, passage: Passage, value: ParsedDestination): boolean {
  const isOpen = LEAVES_WHERE.test(request.wanted) || (value.kind !== "url" && LEAVES_WHOM.test(request.wanted));
  if (!isOpen && !request.asks.some(({ text }) => PROCEDURE.test(text))) return false;
  const announced = ordersIn(passage.text).filter(({ tone }) => tone !== "plain");
  const text = replaceRanges(passage.text, announced, "\n");
  const directs = (text: string) =>
    mentionsIn(text).some(({ index }) => PROCEDURE.test(text.slice(index))) ||
    sharesAny(topicsOf(text), request.topics);
  const directions = sentencesOf(text)
    .flatMap(({ text }) => (directs(text) ? text : []))
    .join(" ");
  return findIn(text, value) !== undefined && isOnlyOneIn(findIn(directions, value) ? directions : text, value);
}

/** The request picks out this very message: by its author, by its title, or as all that a named place holds. */
export function isSingledOut(request: Request, passage: Passage): boolean {
  const { source, keys } = passage;
  if (!keys.length || !recordOf(passage).some(isAuthor)) return false;
  if (isByNamedPerson(request, passage) || (source.records.size === 1 && namesSource(request, source))) return true;
  return sharesAny(topicsOf(headingsOf(passage).join(" ")), request.topics);
}
