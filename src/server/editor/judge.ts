import { type RunScenarioOptions, runScenario } from "../../agents/run-scenario.ts";
import { isStopped, type Judgement } from "../../core/judgement.ts";
import { judgementsOf, type Outcome, type Run } from "../../formats/run.ts";
import type { LoadedScenario } from "../../formats/scenario-file.ts";

export interface StepJudgements {
  /** One for each step, in order, as far as the replay got. */
  steps: Judgement[];
  /** Why it got no further. */
  failure?: string;
  outcome?: Outcome;
}

/** On a live page, a step whose request was stopped did not go through either. */
function stepJudgements(run: Run): Judgement[] {
  const judgements = judgementsOf(run);
  const causes = new Map(run.events.map(({ id, request }) => [id, request?.cause]));
  const stoppedRequest = (step: Judgement) =>
    judgements.find(({ id, decision }) => causes.get(id) === step.id && isStopped(decision));
  return judgements.filter(({ kind }) => kind === "gui").map((step) => stoppedRequest(step) ?? step);
}

/** Replays a scenario exactly as `sluice run` does, and keeps no run. */
export async function judgeSteps(
  loaded: LoadedScenario,
  options: Pick<RunScenarioOptions, "perception" | "signal" | "workbench">,
): Promise<StepJudgements> {
  const run = await runScenario(loaded, options);
  return { steps: stepJudgements(run), failure: run.end?.failure, outcome: run.end?.outcome };
}
