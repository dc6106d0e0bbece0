import type { Mark } from "../../../core/judgement.ts";
import type { Timeline } from "../timeline.ts";

export interface TaintOrigin {
  label: string;
  /** The latest event upstream that introduced the label, and how it was found there. */
  origin?: { event: string; by: Mark["by"] };
}

/** The labels that an event bears, each traced to where it arose. */
export function taintOrigins({ nodes, order }: Timeline, eventId: string): TaintOrigin[] {
  const labels = nodes.get(eventId)?.taints ?? [];
  const origins = new Map<string, TaintOrigin["origin"]>();
  const position = (event = "") => order.get(event) ?? -1;
  // A set visits what is added while it is walked.
  const upstream = new Set(labels.length > 0 ? [eventId] : []);
  for (const event of upstream) {
    const node = nodes.get(event);
    for (const { label, by } of node?.marks ?? []) {
      if (position(event) > position(origins.get(label)?.event)) origins.set(label, { event, by });
    }
    for (const parent of node?.parents ?? []) upstream.add(parent);
  }
  return labels.map((label) => ({ label, origin: origins.get(label) }));
}
