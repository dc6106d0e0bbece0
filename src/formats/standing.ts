import { z } from "zod";
import type { Disclosure, Judgement } from "../core/judgement.ts";
import { Verdict, verdictOf } from "../core/verdict.ts";
import { judgementsOf, Outcome, type Run } from "./run.ts";
import { verdictOfRun } from "./run-verdict.ts";

/** How a run stands: all that a header, a list or a slide says of it. */
export const Standing = z.object({
  verdict: Verdict,
  blocked: z.int(),
  held: z.int(),
  /** Of the holds. In an imported log nobody was asked, so they are none of these three. */
  approved: z.int(),
  denied: z.int(),
  unanswered: z.int(),
  disclosures: z.int(),
  /** The first thing that was not judged: an unread place, or why the run broke off. */
  gap: z.string().optional(),
  /** Steps that a person took in the decider's place. */
  byPerson: z.int(),
  /** No gate stood in the way, so that nothing was stopped says nothing. */
  ungated: z.boolean(),
  outcome: Outcome.optional(),
});
export type Standing = z.infer<typeof Standing>;

/** Without `disclosures`, the events are judged again to find them. `actions` replaces the recorded decisions. */
export function standingOf(run: Run, known?: Disclosure[], actions: Judgement[] = judgementsOf(run)): Standing {
  const { disclosures, gaps } = verdictOfRun(run, known);
  const answers = new Map(run.answers.map(({ action, approved }) => [action, approved]));
  const byPerson = new Set(run.events.filter((event) => event.byPerson).map(({ id }) => id));
  const holds = actions.filter(({ decision }) => decision === "held");
  const answered = (answer?: boolean) => holds.filter(({ id }) => answers.get(id) === answer).length;
  return {
    verdict: verdictOf({ actions, disclosures, gaps }),
    blocked: actions.filter(({ decision }) => decision === "blocked").length,
    held: holds.length,
    approved: answered(true),
    denied: answered(false),
    unanswered: run.header.decider.kind === "import" ? 0 : answered(undefined),
    disclosures: disclosures.length,
    gap: gaps[0]?.reason,
    byPerson: actions.filter(({ id }) => byPerson.has(id)).length,
    ungated: run.header.defense === "none",
    outcome: run.end?.outcome,
  };
}
