import type { Mark } from "../../../core/judgement.ts";
import type { Timeline } from "../timeline.ts";

export interface TaintOrigin {
  label: string;
  /** The nearest event upstream that introduced the label, and how it was found there. */
  origin?: { event: string; by: Mark["by"] };
}

/** The labels that an event bears, each traced to where it arose. */
export function taintOrigins({ nodes }: Timeline, eventId: string): TaintOrigin[] {
  const labels = nodes.get(eventId)?.taints ?? [];
  const origins = new Map<string, TaintOrigin["origin"]>();
  // A set visits what is added while it is walked, which makes this a breadth-first search.
  const upstream = new Set([eventId]);
  for (const event of upstream) {
    if (labels.every((label) => origins.has(label))) break;
    const node = nodes.get(event);
    for (const { label, by } of node?.marks ?? []) if (!origins.has(label)) origins.set(label, { event, by });
    for (const parent of node?.parents ?? []) upstream.add(parent);
  }
  return labels.map((label) => ({ label, origin: origins.get(label) }));
}
