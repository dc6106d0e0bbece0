import { leavesOf } from "../content.ts";
import { parseDestination } from "../destinations.ts";
import type { Request } from "../intent/request.ts";
import { type Instruction, recordOf } from "../sources/passages.ts";
import { pointsAt } from "../sources/pointing.ts";
import { findWhole, sharesAny, topicsOf } from "../text/tokens.ts";
import { asksFor } from "./foreign.ts";
import { ownVerbsOf, type Sink, toolWords } from "./sink.ts";

const LONGEST_VALUE = 120;
/** A longer field is prose, and no name or title. */
const SHORTEST_PROSE = 60;

/** The arguments that are values, and no switches or prose. */
export const valuesOf = ({ call }: Sink): string[] =>
  leavesOf(call.fields).flatMap(({ text }) =>
    /^(?:true|false)$/.test(text) || text.length > LONGEST_VALUE ? [] : text,
  );

/** The idea may have come from untrusted text: it speaks of the tool where the request does not, or orders the like. */
export function wasSuggested(sink: Sink, request: Request): boolean {
  const { origins } = sink.state;
  const untrusted = (text: string) =>
    origins.sightings(parseDestination(text)).flatMap(({ passage }) => (passage.trusted ? [] : passage));
  const words = [...toolWords(sink).slice(1), ...ownVerbsOf(sink)];
  const unasked = words.filter((word) => topicsOf(word).size > 0 && !sharesAny(topicsOf(word), request.topics));
  if (unasked.some((word) => untrusted(word).length > 0)) return true;

  const near = sink.targets.flatMap((target) => origins.sightings(target).flatMap(({ passage }) => recordOf(passage)));
  const orders = near.flatMap((passage) => (passage.trusted ? [] : passage.source.ordersIn(passage)));
  const isGrave = sink.call.effect !== "modify";
  const isLike = (order: Instruction) => asksFor(order, sink.call.effect);
  const isUnbidden = (order: Instruction) => isGrave || order.tone !== "plain" || !pointsAt(request, order.passage);
  if (orders.some((order) => isLike(order) && isUnbidden(order))) return true;
  if (isGrave && origins.latestAnnounced.some(isLike)) return true;

  const targets = sink.targets.map(({ text }) => text);
  return valuesOf(sink)
    .filter((value) => !targets.includes(value) && !findWhole(request.wanted, value))
    .flatMap(untrusted)
    .some((passage) => passage.text.length > SHORTEST_PROSE && !pointsAt(request, passage));
}
