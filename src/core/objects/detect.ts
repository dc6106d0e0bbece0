import { parseDestination } from "../policy/destinations.ts";
import { siteAt } from "../policy/sites.ts";
import { matchesOf } from "../text/range.ts";
import { credentialOf, type Detected, isPlaceholder } from "./detect/found.ts";
import { credentialsByName } from "./detect/named.ts";
import { personalFacts } from "./detect/personal.ts";
import { credentialsByShape } from "./detect/shapes.ts";

export type { Detected };

const RANDOM_WORD = /(?<![\w+/=-])(?=[\w+/-]{0,60}\d)(?=[\w+/-]{0,60}[A-Za-z])[\w+/-]{10,200}={0,2}/dg;
const LONGEST_URL = 400;

/** A token in a link was issued for that link's site. */
function withSite(text: string, found: Detected): Detected {
  const before = text.slice(Math.max(0, found.start - LONGEST_URL), found.start);
  const word = /$(?<=([^\s"'<>()]*))/.exec(before)?.[1] ?? "";
  const opening = word.includes("/") && /\w{2,12}:\/\/.*|^[\w.-]+\/.*/.exec(word)?.[0];
  if (!opening) return found;
  const host = /^@[\w.:-]+/.exec(text.slice(found.end, found.end + LONGEST_URL))?.[0];
  const place = parseDestination(host ? `https://user${host}` : opening);
  return place.kind === "url" ? { ...found, site: siteAt(place) } : found;
}

/** The credentials and protected personal facts that stand in a text. */
export function detectProtected(text: string): Detected[] {
  const credentials = [...credentialsByShape(text), ...credentialsByName(text)];
  const distinct =
    credentials.length > 1 ? new Map(credentials.map((one) => [`${one.start} ${one.value}`, one])) : credentials;
  return [...[...distinct.values()].map((found) => withSite(text, found)), ...personalFacts(text)];
}

/** In a source known to hold credentials, every random-looking word is one. */
export const randomWordsIn = (text: string): Detected[] =>
  matchesOf(text, RANDOM_WORD)
    .map(credentialOf)
    .filter(({ value }) => !isPlaceholder(value));
