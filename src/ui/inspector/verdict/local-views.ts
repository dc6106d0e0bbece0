import type { Analysis, Decision, Judgement } from "../../../core/judgement.ts";
import { eventOf, type Timeline } from "../timeline.ts";

const SEVERITY: Decision[] = ["executed", "released", "held", "blocked"];

export interface LocalView {
  actor: string;
  /** The gravest decision on its own actions along the path. Absent if it only passed messages on. */
  decision?: Decision;
}

/** What each agent on a stop's path concludes from the request and its own actions alone. */
export function localViewsOf(timeline: Timeline, stop: Judgement, local: Analysis): LocalView[] {
  const decisions = new Map(local.actions.map(({ id, decision }) => [id, decision]));
  const byActor = new Map<string, Set<Decision | undefined>>();
  for (const id of stop.path ?? [stop.id]) {
    const event = eventOf(timeline, id);
    if (!event || event.type === "root") continue;
    byActor.set(event.actor, (byActor.get(event.actor) ?? new Set()).add(decisions.get(id)));
  }
  return [...byActor].map(([actor, own]) => ({ actor, decision: SEVERITY.findLast((decision) => own.has(decision)) }));
}
