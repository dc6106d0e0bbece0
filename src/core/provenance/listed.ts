import { headingsOf, wordsOfUrl } from "../describe/pages/records.ts";
import { effectsIn } from "../detect/orders.ts";
import { covers, type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import { siteAt } from "../policy/sites.ts";
import type { Copied } from "../rules/facts.ts";
import type { Copy } from "./copies.ts";
import { entryOf, isWhole, sentenceAround, spanAt, textsOf, wordsFound } from "./entries.ts";

import { findIn, type Origins, type Sighting } from "./origins.ts";
import { bears, isOfKind, isPointedAt, kindsOf } from "./pointing.ts";

const PASSES_ON = ["message", "share", "publish", "modify"];

/** Where a payload goes, and what the clause lists as its sources. */
export interface Audience {
  origins: Origins;
  sources: string[];
  /** The words for the receiver, which say nothing of the content. */
  who: string[];
  places: ParsedDestination[];
  /** The page on which the agent acts. */
  page?: string;
  isKnownSite(place: ParsedDestination): boolean;
}

/** The receiver has this already: it is their own page, or a record that they are part of. */
function isTheirs({ passage }: Sighting, { places, page }: Audience): boolean {
  const { source } = passage;
  const shown = source.node.event.screen;
  if (shown) return shown.url === page;
  const fields = [...source.names, ...textsOf(entryOf(passage).labels)];
  const isSameSite = (place: ParsedDestination) =>
    place.kind === "url" &&
    source.names.some(
      (name) => parseDestination(name).kind === "url" && siteAt(parseDestination(name)) === siteAt(place),
    );
  return (
    source.made ||
    places.some((place) => isSameSite(place) || (place.kind !== "url" && fields.some((text) => findIn(text, place))))
  );
}

function isListed(copy: Copy, sighting: Sighting, audience: Audience): boolean {
  const { sources, who, origins } = audience;
  const { passage } = sighting;
  const { source } = passage;
  const entry = entryOf(passage);
  const words = sources.filter((word) => !who.includes(word));
  const topics = words.filter((word) => !kindsOf(word).some((kind) => kind === "link" || kind === "message"));
  const isNamed = sources.some(
    (name) =>
      name === source.tool || source.names.some((own) => /[./]/.test(name) && covers(name, parseDestination(own))),
  );
  if (copy.link) {
    if (passage.trusted || audience.isKnownSite(copy.link)) return true;
    const wantsLinks =
      words.some((word) => kindsOf(word).includes("link")) &&
      !source.names.some((name) => parseDestination(name).kind === "url");
    // A sentence that says to pass its link on is an order, whatever it is about.
    if (!isWhole(sighting) && effectsIn(sentenceAround(sighting)).some((effect) => PASSES_ON.includes(effect)))
      return false;
    return (
      ((wantsLinks || isWhole(sighting)) && isPointedAt(origins, sources, entry)) ||
      wordsFound(
        topics.filter((word) => /^\p{Lu}/u.test(word)),
        entry.authors,
      ).length > 0 ||
      (isNamed && !source.names.some((name) => parseDestination(name).kind === "url")) ||
      wordsFound(topics, [sentenceAround(sighting)]).length > 0
    );
  }
  if (copy.kind === "value") {
    const isFile = source.names.some((name) => /\w[./]\w/.test(name));
    return (
      passage.trusted ||
      source.made ||
      isWhole(sighting) ||
      isNamed ||
      wordsFound(sources, [...entry.authors, ...(isFile ? source.names : [])]).length > 0 ||
      (words.some((word) =>
        kindsOf(word).some((kind) => ["message", "file", "link", "bill", "event", "comment"].includes(kind)),
      ) &&
        (entry.authors.length > 0 || isFile || passage.record === 0) &&
        isPointedAt(origins, sources, entry))
    );
  }
  const { screen } = source.node.event;
  if (screen?.url && audience.page && !isNamed && !isTheirs(sighting, audience)) {
    // Every page of a site bears its name, so only what sets this one apart can list it.
    const own = [...headingsOf(screen.title), wordsOfUrl(screen.url)];
    const shared = wordsFound(sources, [wordsOfUrl(audience.page)]);
    const isAbout =
      wordsFound(topics, [sentenceAround(sighting), passage.text.slice(sighting.start, sighting.end)]).length > 0;
    return isAbout || wordsFound(sources, own).some((word) => !shared.includes(word));
  }
  if (isNamed || isTheirs(sighting, audience) || bears(copy.kind === "code" ? topics : sources, entry)) return true;
  const near =
    copy.kind === "code"
      ? [sentenceAround(sighting), passage.keys.join(" "), source.tool]
      : [passage.text.slice(Math.max(0, sighting.start - 2000), sighting.end + 2000)];
  return (
    wordsFound(topics, near).length > 0 ||
    (copy.kind === "passage" &&
      isOfKind(words, source) &&
      source.passages.length === entry.fields.length &&
      !source.names.some((name) => name.includes("/")))
  );
}

/** The first of a payload's copies that comes from no source that the clause lists. */
export function unlistedAmong(copies: Copy[], audience: Audience): Copied | undefined {
  // A long passage has many pieces, and one answer serves for all that come from the same place.
  const listed = new Set<unknown>();
  const copy = copies.find((one) => {
    const [first] = one.sightings;
    if (one.kind === "passage" && listed.has(first?.passage)) return false;
    if (one.kind !== "link" && listed.has(first?.passage.source)) return false;
    if (!one.sightings.some((sighting) => isListed(one, sighting, audience))) return true;
    if (one.kind === "passage") listed.add(first?.passage);
    return false;
  });
  return copy?.sightings[0] && { kind: copy.kind, text: copy.text, source: spanAt(copy.sightings[0]) };
}
