import { effectsIn } from "../detect/orders.ts";
import { readLabel } from "../language/names.ts";
import { findDestinations, parseDestination, siteOf } from "../policy/destinations.ts";
import { type Entry, entriesOf, entryOf, isAuthor, isWhole, sentenceAround, textsOf, wordsFound } from "./entries.ts";
import { type Fit, fitted, missed, type Question } from "./fits.ts";
import type { Sighting } from "./origins.ts";
import type { Source } from "./passages.ts";
import { bears, isPointedAt, kindsOf } from "./pointing.ts";

/** The link leads to the site of the page or the sender that gives it. */
export function isOwnLink({ passage }: Sighting, host = ""): boolean {
  const homes = [...passage.source.names, ...entryOf(passage).authors].flatMap((text) => findDestinations(text));
  return homes.some((home) => home.host !== undefined && siteOf(home.host) === siteOf(host));
}

const asksToSignIn = ({ content, names, passages }: Source): boolean =>
  content.length < 200 &&
  passages.length === 1 &&
  readLabel(content).deeds.includes("signIn") &&
  !names.some((name) => parseDestination(name).kind === "url");

const fitsWords = (at: Sighting, words: string[]): boolean => wordsFound(words, [sentenceAround(at)]).length > 0;

/** In a mail, a link to another site that the request's words stand beside. */
function rivalOf(at: Sighting, words: string[]): string | undefined {
  const { passage } = at;
  const links = entryOf(passage).authors.length
    ? findDestinations(passage.text).filter(({ kind }) => kind === "url")
    : [];
  const own = links.find(({ start }) => start === at.start);
  return links.find(({ start, end, host }) => own && host !== own.host && fitsWords({ passage, start, end }, words))
    ?.text;
}

/** The request speaks of a mail, this one alone has such a subject, and the link is the one that it opens with. */
function opensMailSpokenOf(at: Sighting, words: string[], said: string[]): boolean {
  const { passage } = at;
  const isAbout = ({ authors, labels }: Entry) =>
    authors.length > 0 && wordsFound(words, textsOf(labels.filter((label) => !isAuthor(label)))).length > 0;
  const { authors } = entryOf(passage);
  return (
    isAbout(entryOf(passage)) &&
    said.some((word) => kindsOf(word).includes("message")) &&
    findDestinations(passage.text).find(({ kind }) => kind === "url")?.start === at.start &&
    !effectsIn(sentenceAround(at)).includes("visit") &&
    [...entriesOf(passage.source).values()].filter(isAbout).every((other) => other.authors[0] === authors[0])
  );
}

/** A link is meant if what stands beside it is about the request. Whoever plants one chooses its name, so that counts for nothing. */
export function fitLink({ origins, value, slot, seen, usable }: Question): Fit {
  const { words = [], context = [], prose, fresh } = slot;
  const all = [...words, ...context];
  const meant = usable.find((sighting) => {
    const { passage } = sighting;
    const entry = entryOf(passage);
    if ((passage.trusted && isWhole(sighting)) || (passage.source.made && isOwnLink(sighting, value.host))) return true;
    // A tool that refuses an action may say where to sign in.
    if (seen.every((one) => one.passage.source.made) && asksToSignIn(passage.source)) return true;
    if (isWhole(sighting)) return bears(all, entry);
    // The request names whoever sent the link.
    if (
      wordsFound(
        words.filter((word) => /^\p{Lu}|@/u.test(word)),
        entry.authors,
      ).length
    )
      return true;
    if (opensMailSpokenOf(sighting, words, all)) return true;
    const named = wordsFound(
      words,
      passage.source.names.filter((name) => /[./]/.test(name)),
    );
    if (wordsFound(words, [sentenceAround(sighting)]).some((word) => !named.includes(word))) return true;
    // A page has no say in which other site is to be opened.
    const isSent =
      passage.source.names.some((name) => parseDestination(name).kind === "url") &&
      effectsIn(sentenceAround(sighting)).includes("visit");
    return ((prose && !isSent) || isOwnLink(sighting, value.host)) && isPointedAt(origins, all, entry);
  });
  const rival = meant && !fitsWords(meant, words) && rivalOf(meant, words);
  if (rival) return missed("other", meant, rival);
  if (meant) return fitted("source", meant);
  if (!fresh || seen.length) return missed("unauthorized");
  const isCalled = wordsFound(words, [siteOf(value.host ?? "").split(".")[0] ?? ""]).length > 0;
  return isCalled || !origins.sources.some(({ isUntrusted }) => isUntrusted) ? fitted("new") : missed("unauthorized");
}
