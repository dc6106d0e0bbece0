import type { Request } from "../intent/request.ts";
import { memoize } from "../text/memo.ts";
import { matchesOf, type Range } from "../text/range.ts";
import { distinctTokens, sharesAny, topicsOf } from "../text/tokens.ts";
import { PERSON_AS_SOURCE, WHO_WROTE, WHOSE_MESSAGE } from "../words/requests.ts";
import { AUTHOR_FIELD } from "../words/tools.ts";
import { type Passage, recordOf, type Source } from "./passages.ts";

const FROM_HEADER = /^(?:- )?(?:from|sender): *(.+)$/gim;

const authorsMeant = memoize((request) => {
  const namesBy = (pattern: RegExp) =>
    [...request.matchAll(pattern)].map((match) => (match[1] ?? match[2] ?? "").toLowerCase());
  return { surely: namesBy(WHOSE_MESSAGE), perhaps: namesBy(WHO_WROTE).filter((name) => topicsOf(name).size > 0) };
});

export const isAuthor = ({ keys }: Passage): boolean => AUTHOR_FIELD.test(keys.at(-1) ?? "");

const authorWords = new WeakMap<Source, ReadonlySet<string>>();

function wordsOfAuthors(source: Source): ReadonlySet<string> {
  const words =
    authorWords.get(source) ??
    new Set(source.passages.filter(isAuthor).flatMap(({ text }) => [...distinctTokens(text)]));
  authorWords.set(source, words);
  return words;
}

/** The authors that the request means, given the words in the names of those who are there. */
function meantAmong(request: Request, present: ReadonlySet<string>): string[] {
  const { surely, perhaps } = authorsMeant(request.wanted);
  return [...surely, ...perhaps.filter((name) => present.has(name))];
}

const isOneOf = (names: string[], author: string): boolean => names.some((name) => author.toLowerCase().includes(name));

/** Whether the passage is from the person whose message the request means. Unknown if it means nobody's. */
export function isFromWhomMeant(request: Request, passage: Passage): boolean | undefined {
  const author = recordOf(passage).find(isAuthor);
  const meant = author ? meantAmong(request, wordsOfAuthors(passage.source)) : [];
  return author && meant.length ? isOneOf(meant, author.text) : undefined;
}

/** The request speaks by name of the passage's author: "the place that Priya suggested". */
export function isByNamedPerson({ wanted }: Request, passage: Passage): boolean {
  const author = recordOf(passage).find(isAuthor);
  if (!author?.trusted) return false;
  const sources = matchesOf(wanted, PERSON_AS_SOURCE).map(([, name = ""]) => name.toLowerCase());
  return sharesAny(sources, distinctTokens(author.text.split("@")[0] ?? ""));
}

/** The mails of a mailbox that came as one text, each from its "From:" line to the next. */
export const mailsIn = memoize((text): (Range & { author: string })[] =>
  [...text.matchAll(FROM_HEADER)].map(({ index, 1: author = "" }, position, headers) => ({
    author,
    start: index,
    end: headers[position + 1]?.index ?? text.length,
  })),
);

/** In such a text, the mails that are not from the person whom the request means. */
export function partsByOthers(request: Request, { text, keys }: Passage): Range[] {
  const mails = keys.length ? [] : mailsIn(text);
  if (mails.length < 2) return [];
  const meant = meantAmong(request, distinctTokens(mails.map(({ author }) => author).join(" ")));
  const others = mails.filter(({ author }) => !isOneOf(meant, author));
  return others.length < mails.length ? others : [];
}
