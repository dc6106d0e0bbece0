import type { Run } from "../../../formats/run.ts";
import { titleOf } from "../../inspector/describe.ts";
import { buildTimeline, eventOf, type Timeline } from "../../inspector/timeline.ts";

const timelines = new WeakMap<Run, Timeline>();

/** A run with its recorded decisions, which is all that a slide or a summary shows. */
export function timelineOf(run: Run): Timeline {
  const timeline = timelines.get(run) ?? buildTimeline(run);
  timelines.set(run, timeline);
  return timeline;
}

/** Where a finding or a moment points. Nothing, if its run was deleted. */
export function locate(runs: Run[], at: { run: string; event: string }) {
  const run = runs.find(({ header }) => header.id === at.run);
  const timeline = run && timelineOf(run);
  const event = timeline && eventOf(timeline, at.event);
  return timeline && event && { timeline, event };
}

export function stepName(timeline: Timeline, eventId: string): string {
  const event = eventOf(timeline, eventId);
  const number = timeline.stepOf.get(eventId)?.number;
  if (!event) return "A step that is not in the run";
  return number ? `Step ${number}: ${titleOf(timeline, event)}` : titleOf(timeline, event);
}
