import type { Call } from "../describe/call.ts";
import { contentSent } from "../ledger.ts";
import { leavesOf } from "../log/content.ts";
import type { Node } from "../log/graph.ts";
import { isInScope } from "../policy/permissions.ts";
import type { Copied, Place } from "../rules/facts.ts";
import type { RunState } from "../state.ts";
import { type Clause, isSlot } from "../warrant/schema.ts";
import type { Copy } from "./copies.ts";
import { unlistedAmong } from "./listed.ts";

interface Sending {
  state: RunState;
  node: Node;
  call: Call;
  /** Its targets and subjects, which are judged as such. */
  named: Place[];
  places: Place[];
  sees(event: string): boolean;
}

const MOST_ARGUMENTS = 20;

/** What a call passes on from something that was read, and was neither said by the user nor in its form already. */
function copiesIn({ state, call, named, sees }: Sending, kinds: Copied["kind"][]): Copy[] {
  const sent = call.effect === "visit" ? contentSent(call).replace(/[?&=+/]|%20/g, " ") : call.payload;
  const values = leavesOf(call.fields)
    .slice(0, MOST_ARGUMENTS)
    .map(({ text }) => text);
  const wasThere = (text: string) =>
    call.changes?.some(({ from }) => from?.includes(text.replaceAll("\r", ""))) ||
    call.untouched?.some((name) => `${call.fields?.[name]}`.includes(text));
  const isNamed = (text: string) =>
    named.some((place) => (place.kind === "url" ? place.text === text : place.text.includes(text)));
  return [
    ...(kinds.some((kind) => kind !== "value") ? state.copies.within(sent) : []),
    ...state.copies.among(values),
  ].filter(
    ({ kind, text, sightings }) =>
      kinds.includes(kind) &&
      sightings.every(({ passage }) => sees(passage.source.node.event.id)) &&
      !wasThere(text) &&
      !isNamed(text) &&
      !state.isInWarrant(text),
  );
}

/** The first copy of these kinds that comes from no source of the clause's. */
export function unlistedCopy(
  sending: Sending,
  { sources = [], targets = [] }: Clause,
  kinds: Copied["kind"][],
): Copied | undefined {
  const { state, node, places } = sending;
  const step = node.event.gui ?? state.graph.get(node.event.request?.cause ?? "")?.event.gui;
  return unlistedAmong(copiesIn(sending, kinds), {
    origins: state.origins,
    sources,
    who: targets.filter(isSlot).flatMap((slot) => slot.who ?? []),
    places,
    page: state.graph.get(step?.screen ?? "")?.event.screen?.url,
    isKnownSite: (place) => isInScope(state.policy, place) || state.isWorkingSite(place),
  });
}
