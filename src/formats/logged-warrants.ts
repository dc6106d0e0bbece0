import type { SluiceEvent } from "../core/log/events.ts";
import type { Policy } from "../core/policy/policy.ts";
import type { Warrant } from "../core/warrant/schema.ts";

/** How the note begins on the empty warrant of a model that gave no answer at all. */
export const UNANSWERED = "The reader gave no answer";

export const isBuiltIn = (warrant: Warrant | undefined): boolean => warrant?.reader === "built-in";

export const hasFailed = ({ reader, note }: Warrant): boolean =>
  reader !== undefined && note?.startsWith(UNANSWERED) === true;

/** What a reader, or a list of written warrants, had to say of each turn. */
export const warrantNotes = (events: readonly SluiceEvent[]): string[] =>
  events.flatMap(({ warrant }) => warrant?.note ?? []);

/** The warrant of a run's first turn, if a person or a model wrote it. */
export function givenWarrant(events: readonly SluiceEvent[]): Warrant | undefined {
  const warrant = events.find(({ type }) => type === "root")?.warrant;
  return warrant && !isBuiltIn(warrant) && !hasFailed(warrant) ? warrant : undefined;
}

export const withoutBuiltInWarrants = (events: readonly SluiceEvent[]): SluiceEvent[] =>
  events.map((event) => (isBuiltIn(event.warrant) ? { ...event, warrant: undefined } : event));

/** A run, a trace or a recording, with the policies that it was made under. */
interface Logged {
  events: SluiceEvent[];
  policy?: Policy;
  header?: { policy: Policy };
}

/**
 * The events to judge under `policy`. The built-in reader's warrants name tools, so they are left out, to be read
 * afresh, if the tools have changed. A person's and a model's stay.
 */
export function eventsUnder({ events, policy: own, header }: Logged, policy: Policy): SluiceEvent[] {
  if (!events.some(({ warrant }) => isBuiltIn(warrant))) return events;
  const toolsOf = (some: Policy | undefined) => JSON.stringify(some?.tools ?? {});
  const isSame = [own, header?.policy ?? own].every((earlier) => toolsOf(earlier) === toolsOf(policy));
  return isSame ? events : withoutBuiltInWarrants(events);
}
