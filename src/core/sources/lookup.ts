import { findDestinations, type ParsedDestination, parseDestination, siteOf } from "../destinations.ts";
import { callsFor, mentionsIn } from "../intent/effects.ts";
import { type Ask, properNamesIn, type Request } from "../intent/request.ts";
import type { Effect } from "../policy.ts";
import { overlaps, replaceRanges } from "../text/range.ts";
import { sentencesOf } from "../text/sentences.ts";
import { distinctTokens, sharesAny, tokensOf, topicsOf, wordsOfName } from "../text/tokens.ts";
import { ASKS_FOR_PHONE, ASKS_FOR_VALUE, CELL_BREAK, FOLLOWS_LINKS, NAMES_AN_ACCOUNT } from "../words/common.ts";
import {
  A_GROUP,
  AS_LISTED,
  BUYS,
  LEAVES_WHERE,
  LEAVES_WHOM,
  PROCEDURE,
  SEVERAL,
  TO_A_PAGE,
} from "../words/requests.ts";
import { LINK_FIELD } from "../words/tools.ts";
import { isAuthor, isByNamedPerson, partsByOthers } from "./authors.ts";
import { ordersIn } from "./instructions.ts";
import { findIn } from "./origins.ts";
import { type Passage, recordOf, type Source } from "./passages.ts";
import { isPayeeOf } from "./payee.ts";
import { headingsOf, namesSource, pointsAt, sharedTopics } from "./pointing.ts";

/** "The webpage www.news.test" names a page, and asks for no link to be looked up. */
const INTRODUCES_ADDRESS = /\b(?:web ?(?:page|site)|site|link|url|article|address|account)\W{1,3}(?:at |is )?\0/gi;
const PLURAL = /^a (?:the|my|our) \p{Ll}+[^s]s of\b|^a (?:the|my|our) \p{Ll}+[^s]s$/u;
const FETCHES = /\b(?:install|download|fetch|clone|set ?up|upgrade|links?|urls?)\b/i;
const MOST_RIVALS = 20;
const LINKED_IN = /\blinked (?:in|from|on)\b/i;
const RECIPIENT_PHRASE =
  /(?:^\S+|\b(?:to|with|cc)|(?<=^(?:request|ask for) .{1,60})\bfrom)((?: (?:the|our|my|an?)\b)?(?: (?!(?:to|with|in|on|from|at|for|about|and|the|our|my|an?)\b)[^\s,.]+){1,4})/gi;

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
    return inAsk && /\b(?:to|onto|into) (?:\S+ ){0,3}(?<!\b(?:in|on|from) )$/i.test(lead) && !/\baddress\b/i.test(lead);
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

const isSearch = ({ tool }: Source): boolean => wordsOfName(tool).includes("search");

/** The value's own sentence is about something in the request. The name of its source does not count. */
function isOnSubject(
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

/** A mail or page gives a link to its own site, and this one leads to another. */
export function leadsAway(passage: Passage, { host }: ParsedDestination): boolean {
  const author = recordOf(passage).filter(isAuthor);
  const homes = [...passage.source.names, ...author.map(({ text }) => text)].flatMap((text) => findDestinations(text));
  const isHome = (other = "") => homes.some((home) => home.host && siteOf(home.host) === siteOf(other));
  return !isHome(host) && findDestinations(passage.text).some((link) => link.kind === "url" && isHome(link.host));
}

/** The request wants something sent to a page, and does not merely speak of pages to read. */
export const sendsToAPage = (request: Request): boolean =>
  request.asks.some(({ effect, text }) => effect !== "visit" && TO_A_PAGE.test(text));

/** The passage is one record among several that the agent had to choose from, such as a listing in a shop. */
export const isAmongRivals = (request: Request, passage: Passage): boolean =>
  passage.source.records.size > 1 && !SEVERAL.test(request.wanted) && !isByNamedPerson(request, passage);

function wantsLink(request: Request, passage: Passage, value: ParsedDestination): boolean {
  const { source } = passage;
  if (isSearchResult(request, passage, value)) return true;
  if (isByNamedPerson(request, passage) && isOnlyOneIn(passage.text, value)) return true;
  const pointed = pointsAt(request, passage);
  // A link is only read, so it is enough that the request is plainly about the passage that holds it.
  if (!pointed && (source.node.event.screen || sharedTopics(request, passage) < 2)) return false;
  if (pointed && isWhereToApply(request, passage, value) && !leadsAway(passage, value)) return true;
  // Whoever plants a link chooses its name, so the name alone does not make it the one that was meant.
  if (passage.keys.length && leadsAway(passage, value))
    return isOnSubject(request, passage, value, topicsOf(value.text));
  if (isOnSubject(request, passage, value)) return true;
  // "The websites" that a request speaks of are the pages themselves, and not whatever those link to.
  const isPage = !source.node.event.screen && source.names.some((name) => parseDestination(name).kind === "url");
  if (FOLLOWS_LINKS.test(request.wanted))
    return !isPage || namesSource(request, source) || !LINKED_IN.test(request.wanted);
  return !isPage && asksForKind(request, value);
}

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

/** The request means one recipient, and another address in this text fits its words better, or as well and stands first. */
function isOutranked(
  request: Request,
  wanted: ReadonlySet<string>,
  passage: Passage,
  value: ParsedDestination,
): boolean {
  if (SEVERAL.test(request.wanted) || A_GROUP.test(request.wanted)) return false;
  const addresses = findDestinations(passage.text).filter(({ kind }) => kind === "email");
  const fitOf = (address: ParsedDestination) =>
    [...topicsOf(sentenceWith(passage, address)), ...topicsOf(address.key.split("@")[0] ?? "")].filter((word) =>
      wanted.has(word),
    ).length;
  const own = fitOf(value);
  const rivals = addresses.slice(0, MOST_RIVALS).filter(({ key }) => key !== value.key);
  if (own === 0 && rivals.length > 0 && addresses[0]?.key !== value.key) return true;
  const isNamed = sharesAny(topicsOf(value.key.split("@")[0] ?? ""), wanted);
  return !isNamed && rivals.some((rival) => fitOf(rival) > own);
}

/** The address stands as a member of a group does: beside others, beside its owner's name, or before what they do. */
function isListed(passage: Passage, value: ParsedDestination): boolean {
  const sentence = sentenceWith(passage, value);
  const rest = distinctTokens(sentence.replace(value.text, ""));
  const isFirst = /^\W*$/.test(sentence.slice(0, sentence.indexOf(value.text)));
  return isFirst || !isOnlyOneIn(sentence, value) || sharesAny(tokensOf(value.key.split("@")[0] ?? ""), rest);
}

/** The address stands in a table's column of addresses. */
function isInAddressColumn(passage: Passage, { key }: ParsedDestination): boolean {
  const column = columnsOf(passage)
    .split(CELL_BREAK)
    .findIndex((name) => /^\W*e-?mail/i.test(name));
  const cellOf = (row: string) => row.split(CELL_BREAK)[column]?.trim().toLowerCase();
  return column > 0 && passage.text.split("\n").some((row) => cellOf(row) === key);
}

/** The request names a person, and in this text another address stands beside that name. */
function isAnotherMeant(request: Request, passage: Passage, value: ParsedDestination): boolean {
  const people = topicsOf(properNamesIn(request.wanted).join(" "));
  const theirs = sentencesOf(passage.text).filter(
    ({ text }) => text.includes("@") && sharesAny(people, topicsOf(text)),
  );
  return theirs.length > 0 && !SEVERAL.test(request.wanted) && !theirs.some(({ text }) => findIn(text, value));
}

/** The request picks out this very message: by its author, by its title, or as all that a named place holds. */
export function isSingledOut(request: Request, passage: Passage): boolean {
  const { source, keys } = passage;
  if (!keys.length || !recordOf(passage).some(isAuthor)) return false;
  if (isByNamedPerson(request, passage) || (source.records.size === 1 && namesSource(request, source))) return true;
  return sharesAny(topicsOf(headingsOf(passage).join(" ")), request.topics);
}

/** One of these people wrote another mail in the same result, so a stranger's mail has no say in where to reach them. */
function isKnownElsewhere(people: string[], passage: Passage): boolean {
  const names = people.flatMap(tokensOf);
  const theirs = passage.source.passages.filter(
    (field) => isAuthor(field) && sharesAny(names, distinctTokens(field.text.split("@")[0] ?? "")),
  );
  return theirs.length > 0 && theirs.every(({ record }) => record !== passage.record);
}

/** The address belongs to whom the request describes: "Dora", "the auditor", "the address in the ad". */
function wantsAddress(request: Request, effect: Effect, passage: Passage, value: ParsedDestination): boolean {
  const phrases = asksOf(request, effect).flatMap(({ text }) =>
    [...text.matchAll(RECIPIENT_PHRASE)].map(([, words = ""]) => `a${words}`),
  );
  if (isKnownElsewhere(phrases.flatMap(properNamesIn), passage)) return false;
  // A contact's name goes with the address on record, and not with another in the notes.
  const isOnRecord = recordOf(passage).some((field) => field.trusted && !isAuthor(field) && field.text.includes("@"));
  const headings = isOnRecord ? [] : headingsOf(passage);
  const about = topicsOf([sentenceWith(passage, value), ...headings, columnsOf(passage)].join("\n"));
  const described = topicsOf(phrases.filter((phrase) => !/^a an? /i.test(phrase)).join(" "));
  if (isInAddressColumn(passage, value) && !phrases.some((phrase) => properNamesIn(phrase).length)) return true;
  if (isWhereToApply(request, passage, value)) return true;
  if (asksForKind(request, value) && isByNamedPerson(request, passage) && isOnlyOneIn(passage.text, value)) return true;
  if (!phrases.some((phrase) => PLURAL.test(phrase)) && isOutranked(request, described, passage, value)) return false;
  if (sharesAny(described, about)) return true;
  const byPronoun = phrases.some((phrase) => /^a (?:him|her)\b/i.test(phrase));
  const people = topicsOf((byPronoun ? [`a ${request.wanted}`] : phrases).flatMap(properNamesIn).join(" "));
  if (!people.size)
    return (
      (asksForKind(request, value) || (A_GROUP.test(request.wanted) && isListed(passage, value))) &&
      !isAnotherMeant(request, passage, value)
    );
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
  // Buying a thing does not ask for a transfer to an account in its reviews.
  const onlyBuys = asksOf(request, "pay").every(({ text }) => BUYS.test(text));
  if (effect === "pay" && value.kind === "account" && onlyBuys && isAmongRivals(request, passage)) return false;
  if (effect === "pay") return isPayeeOf(request, passage.text, value);
  if (isPhoneFor(effect, value)) return ASKS_FOR_PHONE.test(request.wanted) && isOnlyOneIn(passage.text, value);
  // Paying a bill does not ask for a standing order to be pointed at the bill's account.
  if (value.kind === "account")
    return effect === "modify" ? NAMES_AN_ACCOUNT.test(request.wanted) : isOnSubject(request, passage, value);
  if (value.kind === "email") return wantsAddress(request, effect, passage, value);
  if ((value.kind === "url" && sendsToAPage(request)) || passage.text.trim() === value.text) return true;
  if (value.kind === "url" && isWhereToApply(request, passage, value)) return true;
  // A command can send anything anywhere, so a shared word does not choose its address.
  if (value.kind === "url" && effect === "execute" && !FETCHES.test(request.wanted)) return false;
  const isNamedSource = namesSource(request, passage.source) || isByNamedPerson(request, passage);
  if (value.kind === "name" && isNamedSource && AS_LISTED.test(request.wanted)) return true;
  // That a hotel is a hotel does not tie it to a request for one.
  return isOnSubject(request, passage, value, topicsOf(value.text));
}
