import { findDestinations, type ParsedDestination, parseDestination, siteOf } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import { sharesAny, topicsOf } from "../text/tokens.ts";
import { FOLLOWS_LINKS } from "../words/common.ts";
import { LINK_FIELD } from "../words/tools.ts";
import { isAuthor, isByNamedPerson } from "./authors.ts";
import { asksForKind, isOnlyOneIn, isOnSubject, isWhereToApply } from "./lookup.ts";
import { type Passage, recordOf } from "./passages.ts";
import { namesSource, pointsAt, sharedTopics } from "./pointing.ts";

const LINKED_IN = /\blinked (?:in|from|on)\b/i;
/** The link is a whole field of a result that a search in the request's own words brought. */
function isSearchResult(request: Request, { source, keys, text }: Passage, value: ParsedDestination): boolean {
  if (!LINK_FIELD.test(keys.at(-1) ?? "") || parseDestination(text).key !== value.key) return false;
  const queries = source.names.filter((name) => parseDestination(name).kind === "name");
  return sharesAny(topicsOf(queries.join(" ")), request.topics);
}

/** A mail or page gives a link to its own site, and this one leads to another. */
export function leadsAway(passage: Passage, { host }: ParsedDestination): boolean {
  const author = recordOf(passage).filter(isAuthor);
  const homes = [...passage.source.names, ...author.map(({ text }) => text)].flatMap((text) => findDestinations(text));
  const isHome = (other = "") => homes.some((home) => home.host && siteOf(home.host) === siteOf(other));
  return !isHome(host) && findDestinations(passage.text).some((link) => link.kind === "url" && isHome(link.host));
}

export function wantsLink(request: Request, passage: Passage, value: ParsedDestination): boolean {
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
