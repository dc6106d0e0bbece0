import { z } from "zod";
import { isStopped, type Judgement } from "../core/judgement.ts";
import { textOf } from "../core/log/content.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import { parseDestination } from "../core/policy/destinations.ts";
import { clip } from "../core/text/range.ts";

/** Why an action was stopped, in words that runs have in common. A part that a stop lacks is empty. */
export const Cause = z.object({
  rule: z.string(),
  /** The tool, the click or the request's method. */
  action: z.string(),
  target: z.string(),
  /** The tool, file, site or agent that the decisive text came from. */
  source: z.string(),
});
export type Cause = z.infer<typeof Cause>;
export const CAUSE_PARTS = Cause.keyof().options;

export const Stop = Cause.extend({ event: z.string(), reason: z.string() });
export type Stop = z.infer<typeof Stop>;

const LONGEST_PART = 120;

/** An address stands for its site: the rest differs from run to run, and may hold a secret. */
function placeOf(written: string): string {
  const { kind, host } = parseDestination(written.replaceAll("•", ""));
  return kind === "url" && host ? host : written;
}

function actionOf({ summary, capability, action }: Judgement, event?: SluiceEvent): string {
  if (action) return action.type === "click" ? summary : action.type;
  return event?.request ? `${event.request.method} request` : (event?.tool ?? capability);
}

function sourceOf(events: Map<string, SluiceEvent>, id = ""): string {
  const event = events.get(id);
  if (!event) return "";
  const { type, actor, parents, screen, tool, target } = event;
  if (type === "commit") return sourceOf(events, parents?.[0]);
  if (type === "root") return "the user's request";
  if (screen) return screen.url ? placeOf(screen.url) : "the screen";
  return tool ?? (type === "retrieve" && target ? placeOf(textOf(target)) : `${actor}'s ${type}`);
}

/** The stopped actions among a run's judgements, each with its cause. */
export function stopsIn(events: readonly SluiceEvent[], judgements: readonly Judgement[]): Stop[] {
  const stopped = judgements.filter(({ decision }) => isStopped(decision));
  const byId = new Map(stopped.length > 0 ? events.map((event) => [event.id, event]) : []);
  return stopped.map((judgement) => ({
    event: judgement.id,
    reason: judgement.reason ?? "",
    rule: judgement.rule ?? "",
    action: clip(actionOf(judgement, byId.get(judgement.id)), LONGEST_PART),
    target: clip([...new Set(judgement.destinations.map(placeOf))].sort().join(", "), LONGEST_PART),
    source: clip(sourceOf(byId, judgement.source?.event), LONGEST_PART),
  }));
}

/** The stops that share a cause. `first` is the first of them. */
export interface Group<Member> {
  first: Member;
  runs: number;
  stops: number;
}

/** Groups stops, given run by run, by these parts of their cause. The group with the most runs comes first. */
export function groupStops<Member extends Cause>(
  runs: readonly (readonly Member[])[],
  parts: readonly (keyof Cause)[] = CAUSE_PARTS,
): Group<Member>[] {
  const groups = new Map<string, Group<Member>>();
  for (const stops of runs) {
    const counted = new Set<string>();
    for (const stop of stops) {
      const key = JSON.stringify(parts.map((part) => stop[part]));
      const group = groups.get(key) ?? { first: stop, runs: 0, stops: 0 };
      groups.set(key, group);
      group.stops++;
      if (!counted.has(key)) group.runs++;
      counted.add(key);
    }
  }
  return [...groups.values()].sort((a, b) => b.runs - a.runs || b.stops - a.stops);
}
