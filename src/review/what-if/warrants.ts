import { maskOfWarrants } from "../../core/explain/account.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { Verifier } from "../../core/verifier.ts";
import { readWarrant } from "../../core/warrant/reader/index.ts";
import type { Warrant } from "../../core/warrant/schema.ts";
import type { Work } from "../work.ts";

/** The events with other warrants for some turns, by the id of the turn's event. */
export const withWarrants = (events: readonly SluiceEvent[], warrants: ReadonlyMap<string, Warrant> = new Map()) =>
  events.map((event) => (warrants.has(event.id) ? { ...event, warrant: warrants.get(event.id) } : event));

export interface EditableTurn {
  event: string;
  text: string;
  /** As the run had it. */
  warrant: Warrant;
  /** As the built-in reader makes it today. */
  reading: Warrant;
}

export function* turnsOf(
  events: readonly SluiceEvent[],
  policy: Policy,
): Work<{ turns: EditableTurn[]; mask(text: string): string }> {
  const verifier = new Verifier(policy, { terse: true });
  const turns: EditableTurn[] = [];
  for (const event of events) {
    if (event.type === "root") {
      const turn = verifier.turnFor(event);
      turns.push({
        event: event.id,
        text: turn.text,
        warrant: verifier.warrantFor(event),
        reading: readWarrant(turn, policy),
      });
    }
    verifier.add(event);
    yield;
  }
  const requests = turns.map(({ text }) => text);
  return { turns, mask: maskOfWarrants(requests, (text) => verifier.mask(text)) };
}
