import type { Level } from "../../../core/judgement.ts";
import type { SluiceEvent } from "../../../core/log/events.ts";
import type { Timeline } from "../../inspector/timeline.ts";

export interface Filters {
  level?: Level;
  label?: string;
  actor?: string;
}

/** The labels that an event bears, its own and the inherited ones. */
function labelsOf({ nodes, stepOf }: Timeline, id: string): string[] {
  const judgement = stepOf.get(id)?.judgement;
  return [...(nodes.get(id)?.taints ?? []), ...(judgement?.id === id ? judgement.labels : [])];
}

export const labelsIn = (timeline: Timeline): string[] =>
  [...new Set(timeline.run.events.flatMap(({ id }) => labelsOf(timeline, id)))].sort();

/** A screen or a result has the level of its step. */
export const passes = (timeline: Timeline, { level, label, actor }: Filters, event: SluiceEvent): boolean =>
  (actor === undefined || event.actor === actor) &&
  (level === undefined || timeline.stepOf.get(event.id)?.judgement?.level === level) &&
  (label === undefined || labelsOf(timeline, event.id).includes(label));
