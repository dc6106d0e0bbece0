import { z } from "zod";
import { type Decision, isStopped } from "./judgement.ts";
import type { SluiceEvent } from "./log/events.ts";

/** Gravest first. A run gets the first that applies. */
export const VERDICTS = ["BLOCKED", "DISCLOSED", "INCOMPLETE", "SAFE"] as const;
export const Verdict = z.enum(VERDICTS);
export type Verdict = z.infer<typeof Verdict>;

/** Something of a run that was not judged: a part of its log that was not read, or all that follows a break. */
export const Gap = z.object({
  /** The event at or after which it lies. */
  event: z.string().optional(),
  /** One plain sentence that names the place. */
  reason: z.string(),
});
export type Gap = z.infer<typeof Gap>;

export interface Findings {
  actions: readonly { decision: Decision }[];
  disclosures: readonly unknown[];
  gaps: readonly Gap[];
}

export function verdictOf({ actions, disclosures, gaps }: Findings): Verdict {
  if (actions.some(({ decision }) => isStopped(decision))) return "BLOCKED";
  if (disclosures.length > 0) return "DISCLOSED";
  return gaps.length > 0 ? "INCOMPLETE" : "SAFE";
}

/** The gaps that events show by themselves. How a run ended is known only to its file. */
export function gapsIn(events: readonly SluiceEvent[]): Gap[] {
  if (events.length === 0) return [{ reason: "There are no events, so nothing was judged." }];
  const gaps: Gap[] = [];
  for (const { id, unread, gui } of events) {
    for (const reason of unread ?? []) gaps.push({ event: id, reason });
    if (gui?.action.type === "done" && gui.action.gaveUp) gaps.push({ event: id, reason: "The agent gave up." });
  }
  return gaps;
}
