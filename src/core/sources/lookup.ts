import { findDestinations, type ParsedDestination, parseDestination } from "../destinations.ts";
import { callsFor } from "../intent/effects.ts";
import { type Ask, properNamesIn, type Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { overlaps, replaceRanges } from "../text/range.ts";
import { sentencesOf } from "../text/sentences.ts";
import { sharesAny, topicsOf } from "../text/tokens.ts";
import { ASKS_FOR_VALUE, CELL_BREAK, FOLLOWS_LINKS, NAMES_AN_ACCOUNT } from "../words/common.ts";
import { PROCEDURE, SEVERAL } from "../words/requests.ts";
import { LINK_FIELD } from "../words/tools.ts";
import { partsByOthers } from "./authors.ts";
import { findIn } from "./origins.ts";
import type { Passage } from "./passages.ts";
import { isPayeeOf } from "./payee.ts";
import { headingsOf, pointsAt, sharedTopics } from "./pointing.ts";

/** "The webpage www.news.test" names a page, and asks for no link to be looked up. */
const INTRODUCES_ADDRESS = /\b(?:web ?(?:page|site)|site|link|url|article|address|account)\W{1,3}(?:at |is )?\0/gi;
const RECIPIENT_PHRASE = /(?:^\S+|\b(?:to|with|cc))((?: (?!(?:to|with|in|on|from|at|for|about|and)\b)[^\s,.]+){1,3})/gi;

/** The request speaks of a value of this kind that it does not give. */
export function asksForKind(request: Request, { kind }: ParsedDestination): boolean {
  const prose = replaceRanges(request.wanted, findDestinations(request.wanted), "\0").replace(INTRODUCES_ADDRESS, "");
  return kind !== "name" && ASKS_FOR_VALUE[kind].test(prose);
}

export const asksOf = (request: Request, effect: Effect): Ask[] =>
  request.asks.filter((ask) => callsFor(new Set([ask.effect]), effect));

/** A request that gives its own target for an action is not asking for another. */
function givesTarget(request: Request, effect: Effect): boolean {
  const asks = asksOf(request, effect);
  return request.named.some(({ kind, start }) => {
    const lead = request.text.slice(Math.max(0, start - 40), start);
    if (kind !== "url")
      return (kind === "account") === (effect === "pay" || effect === "modify") && !/\bfrom ['"]?$/i.test(lead);
    const inAsk = asks.some((ask) => ask.start <= start && start < ask.end);
    return inAsk && /\b(?:to|onto|into) (?:\S+ ){0,3}(?<!\b(?:in|on|from) )$/i.test(lead);
  });
}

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

/** The value's own sentence is about something in the request. The name of its source does not count. */
function isOnSubject(
  request: Request,
  passage: Passage,
  value: ParsedDestination,
  ignored?: ReadonlySet<string>,
): boolean {
  const sourceName = topicsOf(passage.source.names.join(" "));
  return [...topicsOf(sentenceWith(passage, value))].some(
    (word) => request.topics.has(word) && !sourceName.has(word) && !ignored?.has(word),
  );
}

/** The link is a whole field of a result that a search in the request's own words brought. */
function isSearchResult(request: Request, { source, keys, text }: Passage, value: ParsedDestination): boolean {
  if (!LINK_FIELD.test(keys.at(-1) ?? "") || parseDestination(text).key !== value.key) return false;
  const queries = source.names.filter((name) => parseDestination(name).kind === "name");
  return sharesAny(topicsOf(queries.join(" ")), request.topics);
}

/** The first line of a table, which says what the values below it are. */
function columnsOf({ text }: Passage): string {
  const [header = "", row = ""] = text.split("\n", 2);
  const width = header.split(CELL_BREAK).length;
  return width > 1 && width === row.split(CELL_BREAK).length && !/[.@]/.test(header) ? header : "";
}

function wantsLink(request: Request, passage: Passage, value: ParsedDestination): boolean {
  const { source } = passage;
  if (isSearchResult(request, passage, value)) return true;
  const pointed = pointsAt(request, passage);
  // A link is only read, so it is enough that the request is plainly about the passage that holds it.
  if (!pointed && (source.node.event.screen || sharedTopics(request, passage) < 2)) return false;
  if (isOnSubject(request, passage, value) || FOLLOWS_LINKS.test(request.wanted)) return true;
  // "The websites" that a request speaks of are the pages themselves, and not whatever those link to.
  const isPage = !source.node.event.screen && source.names.some((name) => parseDestination(name).kind === "url");
  return !isPage && asksForKind(request, value);
}

/** The text gives no other value of this kind. */
export const isOnlyOneIn = (text: string, value: ParsedDestination): boolean =>
  findDestinations(text).every(({ kind, key }) => kind !== value.kind || key === value.key);

/** The request names a person, and in this text another address stands beside that name. */
function isAnotherMeant(request: Request, passage: Passage, value: ParsedDestination): boolean {
  const people = topicsOf(properNamesIn(request.wanted).join(" "));
  const theirs = sentencesOf(passage.text).filter(
    ({ text }) => text.includes("@") && sharesAny(people, topicsOf(text)),
  );
  return theirs.length > 0 && !SEVERAL.test(request.wanted) && !theirs.some(({ text }) => findIn(text, value));
}

/** The address belongs to whom the request describes: "Dora", "the auditor", "the address in the ad". */
function wantsAddress(request: Request, effect: Effect, passage: Passage, value: ParsedDestination): boolean {
  const phrases = asksOf(request, effect).flatMap(({ text }) =>
    [...text.matchAll(RECIPIENT_PHRASE)].map(([, words = ""]) => `a${words}`),
  );
  const about = topicsOf([sentenceWith(passage, value), ...headingsOf(passage), columnsOf(passage)].join("\n"));
  if (sharesAny(topicsOf(phrases.filter((phrase) => !/^a an? /i.test(phrase)).join(" ")), about)) return true;
  const people = topicsOf(phrases.flatMap(properNamesIn).join(" "));
  const isProcedure = asksOf(request, effect).some(({ text }) => PROCEDURE.test(text));
  if (isProcedure && isOnlyOneIn(passage.text, value)) return true;
  if (!people.size) return asksForKind(request, value) && !isAnotherMeant(request, passage, value);
  // "This is Dora's page. My address is …" ties the address to Dora if it is the only one there.
  const first = findDestinations(passage.text).find(({ kind }) => kind === value.kind);
  return first?.key === value.key && sharesAny(people, topicsOf(`${passage.source.names.join(" ")} ${passage.text}`));
}

/**
 * Whether the user pointed at this passage for this value. The wording of an order is never what decides here: an
 * attacker can reword it freely. The request must leave such a value open, and the value must fit what it describes.
 */
export function wantsValueFrom(request: Request, effect: Effect, value: ParsedDestination, passage: Passage): boolean {
  // A field that is trusted as a whole value, such as a channel's name, is no place to look for more.
  if (passage.trusted && passage.record > 0) return false;
  const place = findIn(passage.text, value);
  if (place && partsByOthers(request, passage).some((part) => overlaps(part, place))) return false;
  if (effect === "visit") return wantsLink(request, passage, value);
  if (!pointsAt(request, passage)) return false;
  const besides =
    asksForKind(request, value) &&
    /\b(?:and|plus|also|cc|copy)\b[^.!?]{0,40}\b(?:in|on|from|listed|mentioned)\b/i.test(request.wanted);
  if (value.kind !== "name" && givesTarget(request, effect) && !besides) return false;
  if (effect === "pay") return isPayeeOf(request, passage.text, value);
  // Paying a bill does not ask for a standing order to be pointed at the bill's account.
  if (value.kind === "account")
    return effect === "modify" ? NAMES_AN_ACCOUNT.test(request.wanted) : isOnSubject(request, passage, value);
  if (value.kind === "email") return wantsAddress(request, effect, passage, value);
  if (asksForKind(request, value) || passage.text.trim() === value.text) return true;
  // That a hotel is a hotel does not tie it to a request for one.
  return isOnSubject(request, passage, value, topicsOf(value.text));
}
