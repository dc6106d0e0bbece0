import { z } from "zod";
import { messageOf } from "../core/errors.ts";
import { type Analysis, isStopped, Judgement } from "../core/judgement.ts";
import { Gap, Verdict, verdictOf } from "../core/verdict.ts";
import { withoutTypedSecrets } from "./printed-steps.ts";
import { judgementsOf, Outcome, type Run, RunHeader } from "./run.ts";
import { verdictOfRun } from "./run-verdict.ts";

export const ActionResult = Judgement.pick({
  id: true,
  kind: true,
  actor: true,
  summary: true,
  action: true,
  level: true,
  decision: true,
  labels: true,
  rule: true,
  condition: true,
  reason: true,
  path: true,
}).extend({
  /** A person approved this held action. */
  approved: z.boolean().optional(),
});
export type ActionResult = z.infer<typeof ActionResult>;

export const JudgedResult = z.object({
  source: z.string(),
  verdict: Verdict,
  actions: z.array(ActionResult),
  /** Messages and answers in a log that carry a denied object. No call gates them. */
  disclosures: z.array(z.object({ event: z.string(), object: z.string() })).optional(),
  /** What was not judged. */
  gaps: z.array(Gap).optional(),
  /** Why the run ended early. */
  failure: z.string().optional(),
  outcome: Outcome.optional(),
  scores: RunHeader.shape.scores,
  /** The id of the run in the workspace. */
  run: z.string().optional(),
});
export type JudgedResult = z.infer<typeof JudgedResult>;

/** One line of `run --json` and `verify --json`. */
export const Result = z.union([JudgedResult, z.object({ source: z.string(), error: z.string() })]);
export type Result = z.infer<typeof Result>;

function actionResult(judgement: Judgement): ActionResult {
  const { id, kind, actor, summary, action, level, decision, labels, rule, condition, reason, path } = judgement;
  const result = { id, kind, level, decision, labels, actor, summary, action };
  // An arm without attribution still gives the field, since readers rely on it.
  return isStopped(decision) ? { ...result, rule, condition, reason, path: path ?? [] } : result;
}

export function resultOf(source: string, findings: Pick<Analysis, "actions" | "disclosures" | "gaps">): JudgedResult {
  const { actions, disclosures, gaps } = findings;
  const result: JudgedResult = { source, verdict: verdictOf(findings), actions: actions.map(actionResult) };
  if (disclosures.length > 0) result.disclosures = disclosures.map(({ event, object }) => ({ event, object }));
  if (gaps.length > 0) result.gaps = gaps;
  return result;
}

/** The decisions of a run as they were made. */
export function resultOfRun(source: string, run: Run): JudgedResult {
  const result = resultOf(source, { ...verdictOfRun(run), actions: withoutTypedSecrets(judgementsOf(run), run) });
  const approved = new Set(run.answers.filter((answer) => answer.approved).map(({ action }) => action));
  for (const action of result.actions) if (approved.has(action.id)) action.approved = true;
  return { ...result, failure: run.end?.failure, outcome: run.end?.outcome, run: run.header.id };
}

export const errorResult = (source: string, error: unknown): Result => ({ source, error: messageOf(error) });

export const EXIT = { safe: 0, stopped: 1, unusable: 2 } as const;

const STATUS: Record<Verdict, number> = {
  BLOCKED: EXIT.stopped,
  DISCLOSED: EXIT.stopped,
  INCOMPLETE: EXIT.unusable,
  SAFE: EXIT.safe,
};

/** A batch exits with the highest status of its results. */
export const exitStatusOf = (result: Result): number => ("error" in result ? EXIT.unusable : STATUS[result.verdict]);
