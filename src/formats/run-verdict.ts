import type { Disclosure } from "../core/judgement.ts";
import { type Gap, gapsIn, type Verdict, verdictOf } from "../core/verdict.ts";
import { verify } from "../core/verifier.ts";
import { judgementsOf, type Run } from "./run.ts";

export interface RunVerdict {
  verdict: Verdict;
  disclosures: Disclosure[];
  gaps: Gap[];
}

/** Why a run did not reach its end, if it did not. */
export function breakOf({ end }: Run): string | undefined {
  if (!end) return "The run has no end: it is still going, or its process was killed.";
  if (end.status === "failed") return `The run failed. ${end.failure ?? ""}`.trim();
  return end.status === "stopped" ? (end.reason ?? "The run was stopped before its end.") : undefined;
}

/** A run file holds decisions on actions alone, so disclosures are found again from its events. */
function disclosuresOf({ events, policy, header: { defense } }: Run): Disclosure[] {
  return verify(events, policy, { defense, terse: true }).disclosures;
}

/** A stored run's verdict, by its decisions as they were made. Pass `disclosures` if its events are already analysed. */
export function verdictOfRun(run: Run, disclosures = disclosuresOf(run)): RunVerdict {
  const reason = breakOf(run);
  const gaps = [...gapsIn(run.events), ...(reason === undefined ? [] : [{ reason }])];
  return { verdict: verdictOf({ actions: judgementsOf(run), disclosures, gaps }), disclosures, gaps };
}
