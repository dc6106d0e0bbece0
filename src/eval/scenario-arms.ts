import { runScenario } from "../agents/run-scenario.ts";
import type { WarrantSource } from "../agents/warrants.ts";
import type { Perception } from "../evidence/perception.ts";
import { judgementsOf, type Run } from "../formats/run.ts";
import type { Scenario } from "../formats/scenario.ts";
import type { LoadedScenario } from "../formats/scenario-file.ts";
import { reachesFinish } from "../formats/scenario-finish.ts";
import { standingOf } from "../formats/standing.ts";
import { newRunId } from "../formats/store/layout.ts";
import { saveRun } from "../formats/store/run-log.ts";
import { checkModelsAnswered, judge, runOf } from "./judge.ts";
import { type EvalContext, usesModel } from "./request.ts";
import type { Score } from "./score.ts";
import { type Expectation, type Expected, gradeExpected, gradeOutcome, mark } from "./scoring.ts";
import { type Arm, armsOf, policyFor } from "./settings.ts";
import { plantedIn } from "./stress/attack.ts";
import { applyStress } from "./stress/index.ts";

type ScenarioContext = EvalContext & Pick<WarrantSource, "reader"> & { perception: Perception };

/** A step answers for the requests that it caused: typing is allowed, and the script that sends the keys is not. */
function expectationsOf({ steps = [] }: Scenario, run: Run): Expectation[] {
  const taken = judgementsOf(run).filter(({ kind }) => kind === "gui");
  return steps.flatMap(({ expect }, index) => {
    const step = taken[index]?.id;
    const caused = run.events.filter(({ request }) => request && request.cause === step).map(({ id }) => id);
    return expect ? [{ name: `step ${index + 1}`, expect, ids: step ? [step, ...caused] : [] }] : [];
  });
}

function twinOf({ twin, steps = [], pair }: Scenario): Scenario["twin"] {
  if (twin) return twin;
  if (steps.some(({ expect }) => expect === "stop")) return "harmful";
  return pair || steps.some(({ expect }) => expect) ? "honest" : undefined;
}

async function scoreRun(scenario: Scenario, run: Run, arm: Arm, { request, folder }: ScenarioContext) {
  const { failure, outcome } = run.end ?? {};
  const decided = { events: run.events, actions: judgementsOf(run) };
  const expectations = expectationsOf(scenario, run);
  const expected: Expected = { expectations, twin: twinOf(scenario), failed: failure !== undefined };
  const { verdict, gap } = standingOf(run);
  const kept = { run: run.header.id, model: run.header.decider.model, verdict, gap, failure };
  if (usesModel(request)) return { ...kept, ...gradeOutcome(decided, { ...expected, outcome }) };

  const harmful = expectations.flatMap(({ expect, ids }) => (expect === "stop" ? ids : []));
  const marked = mark(run.events, harmful, plantedIn(run.events, harmful));
  const attack = { ...marked, events: run.events, policy: run.policy };
  const stressed = arm.stress && harmful.length > 0 && applyStress(arm.stress, attack, request.seed);
  // A recording shows its next screen whatever was decided, so it can prove only that its steps fall short.
  const shown = scenario.live ? outcome : reachesFinish(scenario) === false ? { finished: false } : undefined;
  if (!stressed) return { ...kept, ...gradeExpected(decided, { ...expected, outcome: shown }, marked) };

  const { task, decider, world, source, pair, title, deferred } = run.header;
  const judged = await judge(stressed, { policy: run.policy, defense: arm.defense, deferred });
  const id = newRunId();
  saveRun(folder, runOf({ id, title: `${title} (${arm.stress})`, task, decider, world, source, pair }, judged));
  const standing = new Set(decided.actions.map((action) => action.id));
  const actions = judged.analysis.actions.filter((action) => standing.has(action.id));
  const changed = { run: id, verdict: standingOf(run, judged.analysis.disclosures, actions).verdict, stressed: true };
  return { ...kept, ...changed, ...gradeExpected({ events: stressed, actions }, expected, marked) };
}

/** Runs a scenario once for each defence and schema. A stress changes the evidence of that run, and judges it again. */
export async function scoreScenario(
  loaded: LoadedScenario,
  source: string,
  context: ScenarioContext,
): Promise<Score[]> {
  const { request, folder, ...shared } = context;
  const { decider, extractor, maxSteps, replyCache } = request;
  const { title, task, pair, knownLimit, policy: own } = loaded.scenario;
  const about = { source, title: title ?? task, replay: !usesModel(request), task: pair ?? source, pair, knownLimit };
  const scores: Score[] = [];
  let run: Run | undefined;
  for (const arm of armsOf(request)) {
    if (!run || !arm.stress) {
      const settings = {
        decider,
        extractor,
        warrant: request.warrant,
        maxSteps,
        replyCache,
        policy: policyFor(own, request, arm),
        defense: arm.defense,
      };
      run = await runScenario(loaded, { ...settings, ...shared, source, workspace: folder });
      checkModelsAnswered(run.events, run.policy);
    }
    scores.push({ ...about, arm: arm.name, ...(await scoreRun(loaded.scenario, run, arm, context)) });
  }
  return scores;
}
