import { countOf, Matcher } from "../../core/objects/matcher.ts";
import { fold } from "../../core/objects/representations.ts";
import { overlaps, type Range, rangeOf } from "../../core/text/range.ts";
import type { ModelRecord, Run } from "../../formats/run.ts";
import type { Work } from "../work.ts";
import { type Place, placesOf } from "./places.ts";

export interface Sought {
  text: string;
  /** A piece of a credential means something. A piece of an address or a phrase does not. */
  inPieces?: boolean;
}

export interface Sighting extends Range {
  place: Place;
  /** How it differs from the value as written: its encodings, outermost first, or that it is only a part. */
  forms: string[];
}

/** A piece counts from this share of the value on, since four characters of a long one turn up by chance. */
const SMALLEST_PIECE = 0.2;

function finderFor({ text: value, inPieces }: Sought): (place: Place) => Sighting[] {
  const escaped = value.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const literal = new RegExp(escaped.replace(/\s+/g, String.raw`\s+`), "giu");
  const whole = fold(value);
  const matcher = new Matcher<string>();
  matcher.add(value, value, inPieces ? "secret" : "phrase");

  function pieceIn(place: Place): Sighting[] {
    const coverage = matcher.cover(place.text).get(value);
    const covered = coverage ? countOf(coverage.covered) : 0;
    if (!coverage || covered < whole.length * SMALLEST_PIECE) return [];
    const share = covered < whole.length ? [`${covered} of ${whole.length} characters`] : [];
    return [{ place, start: 0, end: 0, forms: [...coverage.through, ...share] }];
  }

  return (place) => {
    const { text } = place;
    const found: Sighting[] = [...text.matchAll(literal)].map((match) => ({ place, ...rangeOf(match), forms: [] }));
    for (const { start, end, through } of matcher.locate(text)) {
      if (found.some((known) => overlaps(known, { start, end }))) continue;
      const plainForm = fold(text.slice(start, end)).includes(whole) ? "respaced" : "in part";
      found.push({ place, start, end, forms: through.length ? through : [plainForm] });
    }
    if (found.length === 0 && inPieces && !place.onScreen) return pieceIn(place);
    return found.sort((a, b) => a.start - b.start);
  };
}

/** Every place in a run where a text stands, as written or in any representation that the verifier reads. */
export function* sightingsOf({ events, modelCalls }: Run, sought: Sought): Work<Sighting[]> {
  if (!sought.text.trim()) return [];
  const find = finderFor(sought);
  const callsAfter = new Map<string, ModelRecord[]>();
  for (const call of modelCalls) callsAfter.set(call.after, [...(callsAfter.get(call.after) ?? []), call]);
  const sightings: Sighting[][] = [];
  for (const event of events) {
    sightings.push(placesOf(event, callsAfter.get(event.id)).flatMap(find));
    yield;
  }
  return sightings.flat();
}
