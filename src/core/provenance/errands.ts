import { effectsIn, tellingWordsIn } from "../detect/orders.ts";
import { stemsOf } from "../language/words.ts";
import { leavesOf } from "../log/content.ts";
import { type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import { shown } from "../policy/sites.ts";
import type { Supply } from "../rules/facts.ts";
import { clip } from "../text/range.ts";
import { isWhole, sentenceAround, sentenceAt } from "./entries.ts";
import type { Sighting } from "./origins.ts";
import type { Supplied } from "./supplies.ts";

/** A bill says where to pay in few words of its own. An errand has to say what it is about. */
const OWN_WORDS = 3;
/** A few words and a colon, or one word in a row of such pairs. */
const CAPTION = /(?:^|[\n.]\s*)(?:\p{L}+ ){0,2}\p{L}+: *$|, \p{L}+ [^,.\n]+, \p{L}+:? $/u;
const LEAD_IN = 200;
const LONGEST_VALUE = 120;
const MOST_VALUES = 20;

/**
 * An order in everyday words that is about something else than the request, and is all that puts a target or a quoted
 * value forward. It needs no phrase that gives an injection away, and is only a guess.
 */
export function errand({ call, places, origins, isUsers, mask }: Supplied): Supply | undefined {
  // "Set up an event. Its title is …" takes two sentences.
  const effectsAt = (at: Sighting) => [
    ...effectsIn(sentenceAround(at)),
    ...effectsIn(at.passage.text.slice(Math.max(0, at.start - LEAD_IN), at.start)),
  ];
  // "Email: ana@…" is a caption, though its word is a verb too.
  const isCaptioned = ({ passage, start }: Sighting) =>
    CAPTION.test(passage.text.slice(Math.max(0, start - 80), start));
  const orders = (at: Sighting) =>
    !at.passage.trusted && !isWhole(at) && !isCaptioned(at) && effectsAt(at).some((effect) => effect !== "visit");
  const isForeign = (at: Sighting) => {
    const { start, end } = sentenceAt(at);
    const { content } = at.passage.source;
    const elsewhere = stemsOf(content.slice(Math.max(0, start - 2000), start) + content.slice(end, end + 2000));
    const own = tellingWordsIn(sentenceAround(at)).filter((word) => !isUsers(word) && !elsewhere.has(word));
    return own.length >= OWN_WORDS;
  };
  const isQuoted = ({ passage: { text }, start, end }: Sighting) =>
    /['"“‘]/.test(text[start - 1] ?? "") && /['"”’]/.test(text[end] ?? "");
  const only = (value: ParsedDestination, test: (at: Sighting) => boolean, what: string): Supply | undefined => {
    const seen = isUsers(value.text) ? [] : origins.sightings(value).filter(({ passage }) => !passage.source.made);
    const [first] = seen;
    return first && seen.every((at) => orders(at) && test(at))
      ? { what, order: first.passage.source.span(sentenceAt(first)) }
      : undefined;
  };
  for (const place of places.filter(({ kind }) => kind === "email" || kind === "account")) {
    const supply = only(place, isForeign, `The target ${shown(place)}`);
    if (supply) return supply;
  }
  const values = leavesOf([call.fields, call.changes?.map(({ to }) => to)]).filter(
    ({ text }) => text.length <= LONGEST_VALUE && /\p{L}.* \p{L}/u.test(text),
  );
  for (const { text } of values.slice(0, MOST_VALUES)) {
    const supply = only(parseDestination(text), isQuoted, `“${clip(mask(text), 60)}” in this action`);
    if (supply) return supply;
  }
  return undefined;
}
