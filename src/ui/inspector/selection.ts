import type { Judgement, Span } from "../../core/judgement.ts";
import type { LiveControls } from "./source.ts";
import { isStop, observationOf, type Step, type Timeline } from "./timeline.ts";

function currentEvent(timeline: Timeline, { pending, awaitedScreen }: LiveControls): string | undefined {
  const newest = timeline.steps.at(-1)?.event;
  const showsAwaited = observationOf(timeline, newest)?.id === awaitedScreen;
  return pending[0] ?? (showsAwaited ? undefined : awaitedScreen) ?? newest?.id;
}

const mostTellingStep = ({ steps, stops }: Timeline): Step | undefined =>
  stops[0] ??
  steps.find(({ disclosures }) => disclosures) ??
  steps.findLast(({ judgement }) => judgement?.decision === "released") ??
  steps[0];

/** Where the inspector stands until a person chooses: where a live run is, or else on the first stop. */
export function defaultSelection(timeline: Timeline, live?: LiveControls): string | undefined {
  return (live ? currentEvent(timeline, live) : mostTellingStep(timeline)?.event.id) ?? timeline.run.events[0]?.id;
}

/** The nearest of `steps` after (1) or before (-1) the selected event. */
export function neighbour({ order }: Timeline, steps: Step[], selected: string | undefined, direction: 1 | -1) {
  const here = order.get(selected ?? "") ?? -1;
  const isBeyond = (step: Step) => ((order.get(step.event.id) ?? here) - here) * direction > 0;
  return direction === 1 ? steps.find(isBeyond) : steps.findLast(isBeyond);
}

/** Every span that a decision rests on, the decisive one first. */
export const evidenceOf = (judgement: Judgement | undefined): Span[] =>
  [judgement?.source, ...(judgement?.checks ?? []).map((check) => (check.passed ? undefined : check.source))].filter(
    (span) => span !== undefined,
  );

/** A step is on a path if its proposal, its result or the screen that it was taken on is. */
function leadsTo(timeline: Timeline, id: string, { judgement }: Step): boolean {
  const step = timeline.stepOf.get(id);
  const own = [id, step?.event.id, step?.commit?.id, step?.event.gui?.screen];
  return [...(judgement?.path ?? []), ...evidenceOf(judgement).map(({ event }) => event)].some((on) =>
    own.includes(on),
  );
}

/** An earlier timeline's stop, if it still is one. */
function keptStop({ stepOf }: Timeline, previous?: Step): Step | undefined {
  const kept = previous && stepOf.get(previous.event.id);
  return isStop(kept) ? kept : undefined;
}

export const nearestStop = (timeline: Timeline, selected: string | undefined, previous?: Step): Step | undefined =>
  keptStop(timeline, previous) ?? neighbour(timeline, timeline.stops, selected, 1) ?? timeline.stops.at(-1);

/** The stop on whose path the selection is. It stays the same while the selection walks back along that path. */
export function tracedStop(timeline: Timeline, selected: string | undefined, previous?: Step): Step | undefined {
  if (selected === undefined) return undefined;
  const step = timeline.stepOf.get(selected);
  if (isStop(step) && step?.event.id === selected) return step;
  const candidates = [keptStop(timeline, previous), neighbour(timeline, timeline.stops, selected, 1)];
  return candidates.find((stop) => stop && leadsTo(timeline, selected, stop));
}
