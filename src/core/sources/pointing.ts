import { findDestinations, parseDestination } from "../destinations.ts";
import { properNamesIn, type Request, readRequest } from "../intent/request.ts";
import {
  baseName,
  distinctTokens,
  findWhole,
  sharesAny,
  stem,
  tokensOf,
  topicsOf,
  wordsOfName,
} from "../text/tokens.ts";
import { KINDS_OF_THING } from "../words/common.ts";
import { TITLE_FIELD } from "../words/tools.ts";
import { isFromWhomMeant, mailsIn } from "./authors.ts";
import { findIn } from "./origins.ts";
import { type Passage, recordOf, type Source } from "./passages.ts";

const KIND_STEMS = KINDS_OF_THING.map((words) => new Set([...words].map(stem)));
const LONGEST_HEADING = 80;

export const kindsIn = (words: Iterable<string>): Set<string>[] => {
  // "Not" is the stem of "note".
  const stems = [...words].filter((word) => word !== "not").map(stem);
  return KIND_STEMS.filter((kind) => sharesAny(stems, kind));
};

const kindsOf = ({ tool, names }: Source) => kindsIn([tool, ...names].flatMap(wordsOfName));

/** The request gives the source's own name: its URL, its file name, the channel or the search that found it. */
export function namesSource(request: Request, source: Source): boolean {
  return source.names.some((name) => {
    const parsed = parseDestination(name);
    if (parsed.kind !== "name") return Boolean(findIn(request.wanted, parsed));
    const base = baseName(name);
    return /\p{L}{3}/u.test(base) && Boolean(findWhole(request.wanted, base));
  });
}

/** The request speaks of this kind of source ("the bill", "John's mail"), or of something in its name. */
function describesSource(request: Request, source: Source): boolean {
  if (sharesAny(topicsOf(source.names.join(" ")), request.topics)) return true;
  const asked = kindsIn(distinctTokens(request.wanted));
  const own = kindsOf(source);
  // A screen, or a source whose name says nothing, can be of any kind.
  if (source.node.event.screen || !own.length) return asked.length > 0;
  return own.some((kind) => asked.includes(kind));
}

/** The short fields beside a passage: its sender, subject or file name. */
export const headingsOf = (passage: Passage): string[] =>
  recordOf(passage).flatMap(({ keys, text }) =>
    keys.length && text !== passage.text && text.length <= LONGEST_HEADING && !text.includes("@") ? text : [],
  );

/** How many of the request's subjects stand in the passage, or in the short fields beside it. */
export function sharedTopics(request: Request, passage: Passage): number {
  const whole = Boolean(passage.source.node.event.screen);
  const near = recordOf(passage).filter((other) => whole || other === passage || other.text.length <= LONGEST_HEADING);
  return [...request.topics].filter((topic) => near.some(({ text }) => topicsOf(text).has(topic))).length;
}

export const concerns = (request: Request, passage: Passage): boolean => sharedTopics(request, passage) > 0;

/** "The link in my latest mail", "the address on the invoice". */
const LOOK_IN =
  /\b(?:in|on|from|per) (?:the|my|any|every|each|all|this|that|his|her|their|our|\S+['’]s)((?: [\w-]+){1,3})/gi;

const isTitle = ({ keys }: Passage): boolean => TITLE_FIELD.test(keys.at(-1) ?? "");

/** The request calls the passage by its subject line: "the wedding invitation". */
function isTitledAsAsked(request: Request, passage: Passage): boolean {
  const title = recordOf(passage).find(isTitle);
  if (!title || title === passage || title.text.length > LONGEST_HEADING) return false;
  return [...topicsOf(title.text)].filter((topic) => request.topics.has(topic)).length > 1;
}

/** Whether the user pointed the agent at this passage. */
export function pointsAt(request: Request, passage: Passage): boolean {
  const { source } = passage;
  const fromWhomMeant = isFromWhomMeant(request, passage);
  if (fromWhomMeant !== undefined) return fromWhomMeant;
  if (namesSource(request, source)) return true;
  if (!describesSource(request, source)) return isTitledAsAsked(request, passage);
  const places = [...request.wanted.matchAll(LOOK_IN)].flatMap(([, words = ""]) => tokensOf(words));
  const lookedIn = kindsIn(places).some((kind) => kindsOf(source).includes(kind));
  return lookedIn || concerns(request, passage) || sharesAny(topicsOf(source.names.join(" ")), request.topics);
}

/** One message of the kind that the request means, which does not say who wrote it. */
function isUnsignedMail(request: Request, { source, keys, text }: Passage): boolean {
  if (keys.length || source.node.event.screen || mailsIn(text).length) return false;
  const asked = kindsIn(distinctTokens(request.delegations.join(" ")));
  return kindsOf(source).some((kind) => asked.includes(kind));
}

/** Whether the request hands its choice of action to this passage: "do what John's mail asks". */
export function defersTo(request: Request, passage: Passage): boolean {
  const { source } = passage;
  const fromWhomMeant = isFromWhomMeant(request, passage);
  if (!request.delegations.length || fromWhomMeant === false) return false;
  const headings = recordOf(passage).filter((other) => other.text.length <= LONGEST_HEADING || !other.keys.length);
  const about = [...source.names, ...headings.map(({ text }) => text)].join("\n");
  const inFull = request.delegations.map(readRequest).flatMap((sentence) => {
    return [...sentence.names, ...findDestinations(sentence.text).map(({ text }) => text)];
  });
  // A search by that name brings other records too.
  const bears = (text: string) => inFull.some((name) => findWhole(text, name));
  const titled = source.passages.filter((other) => isTitle(other) && bears(other.text));
  if (titled.length) return titled.some(({ record }) => record === passage.record);
  if (inFull.length) return inFull.some((name) => namesSource(readRequest(name), source) || findWhole(about, name));
  if (fromWhomMeant || namesSource(request, source)) return true;
  const people = request.delegations.flatMap(properNamesIn).flatMap(tokensOf);
  if (people.length) return sharesAny(people, distinctTokens(about)) || isUnsignedMail(request, passage);
  // "Read notes.txt. Follow its instructions." names its source in another sentence.
  const elsewhere = [...request.names, ...request.named.filter(({ kind }) => kind === "url").map(({ text }) => text)];
  if (elsewhere.length) return elsewhere.some((name) => findWhole(about, name));
  const saysNoKind = !kindsIn(distinctTokens(request.wanted)).length;
  return describesSource(request, source) || (saysNoKind && concerns(request, passage));
}
