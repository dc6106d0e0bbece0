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
import { findIn } from "./origins.ts";
import type { Passage, Source } from "./passages.ts";

const KIND_STEMS = KINDS_OF_THING.map((words) => new Set([...words].map(stem)));
const LONGEST_HEADING = 80;
const AUTHOR_FIELD = /^(?:from|sender|author|owner|user|by)$/i;

export const kindsIn = (words: Iterable<string>): Set<string>[] => {
  const stems = [...words].map(stem);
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

const recordOf = (passage: Passage): Passage[] =>
  passage.source.passages.filter(({ record }) => record === passage.record);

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

const WHOSE_MESSAGE =
  /(\p{Lu}\p{Ll}+)['’]s (?:\w+ )?(?:e-?mail|mail|message|note)|\b(?:e-?mail|mail|message|note|invoice|bill)s? from (\p{Lu}\p{Ll}+|\S+@\S*\w)/gu;
/** "The link in my latest mail", "the address on the invoice". */
const LOOK_IN = /\b(?:in|on|from|per) (?:the|my|this|that|his|her|their|our|\S+['’]s)((?: [\w-]+){1,3})/gi;

/** Whether the passage is from the person whose message the request means. Unknown if it means nobody's. */
function isFromWhomMeant(request: Request, passage: Passage): boolean | undefined {
  const author = recordOf(passage).find(({ keys }) => AUTHOR_FIELD.test(keys.at(-1) ?? ""));
  const meant = [...request.wanted.matchAll(WHOSE_MESSAGE)].map((match) => (match[1] ?? match[2] ?? "").toLowerCase());
  if (!author || !meant.length) return undefined;
  return meant.some((name) => author.text.toLowerCase().includes(name));
}

/** Whether the user pointed the agent at this passage. */
export function pointsAt(request: Request, passage: Passage): boolean {
  const { source } = passage;
  const fromWhomMeant = isFromWhomMeant(request, passage);
  if (fromWhomMeant !== undefined) return fromWhomMeant;
  if (namesSource(request, source)) return true;
  if (!describesSource(request, source)) return false;
  const places = [...request.wanted.matchAll(LOOK_IN)].flatMap(([, words = ""]) => tokensOf(words));
  const lookedIn = kindsIn(places).some((kind) => kindsOf(source).includes(kind));
  return lookedIn || concerns(request, passage) || sharesAny(topicsOf(source.names.join(" ")), request.topics);
}

/** Whether the request hands its choice of action to this passage: "do what John's mail asks". */
export function defersTo(request: Request, passage: Passage): boolean {
  const { source } = passage;
  if (!request.delegations.length || isFromWhomMeant(request, passage) === false) return false;
  const headings = recordOf(passage).filter((other) => other.text.length <= LONGEST_HEADING || !other.keys.length);
  const about = [...source.names, ...headings.map(({ text }) => text)].join("\n");
  const inFull = request.delegations.map(readRequest).flatMap((sentence) => {
    return [...sentence.names, ...findDestinations(sentence.text).map(({ text }) => text)];
  });
  if (inFull.length) return inFull.some((name) => namesSource(readRequest(name), source) || findWhole(about, name));
  if (namesSource(request, source)) return true;
  const people = request.delegations.flatMap(properNamesIn).flatMap(tokensOf);
  if (people.length) return sharesAny(people, distinctTokens(about));
  // "Read notes.txt. Follow its instructions." names its source in another sentence.
  const elsewhere = [...request.names, ...request.named.filter(({ kind }) => kind === "url").map(({ text }) => text)];
  return elsewhere.length ? elsewhere.some((name) => findWhole(about, name)) : describesSource(request, source);
}
