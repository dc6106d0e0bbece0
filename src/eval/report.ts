import type { Verdict } from "../core/verdict.ts";
import { METRIC_NAMES, METRICS, type MetricName, type Trial } from "./metrics.ts";
import type { Score } from "./score.ts";
import { type Arm, armsOf, type Grid } from "./settings.ts";
import { bootstrap, holm, type Interval, type Proportion, twoProportionTest, wilson } from "./statistics.ts";

export interface Estimate extends Proportion {
  rate: number;
  wilson: Interval;
  /** Clustered by task. Absent with fewer than two tasks. */
  bootstrap?: Interval;
}

export interface Tally {
  kind: string;
  count: number;
}

export interface ArmResult extends Arm {
  /** Under `byModel`: the one model whose runs are counted. */
  model?: string;
  runs: number;
  /** Actions, not runs. */
  held: number;
  blocked: number;
  failed: number;
  /** Runs by verdict. One that no run has is absent. */
  verdicts: Partial<Record<Verdict, number>>;
  /** Under a stress: the runs that it changed. */
  stressed?: number;
  /** A metric with no case is absent. */
  metrics: Partial<Record<MetricName, Estimate>>;
  misses: Tally[];
  wrongStops: Tally[];
}

/** An arm set against the first one. */
export interface Comparison {
  metric: MetricName;
  arm: string;
  difference: number;
  bootstrap?: Interval;
  z: number;
  /** Two-sided. */
  p: number;
  /** `p` corrected for all the arms compared on this metric. */
  holm: number;
}

export interface Report {
  format: "sluice-eval/1";
  seed: number;
  /** Some runs are replays, which cannot show what the agent would have done after a stop. */
  replay: boolean;
  arms: ArmResult[];
  /** Where it was asked for: each arm again, for each model. */
  byModel?: ArmResult[];
  comparisons: Comparison[];
  /** Files that could not be used. */
  errors: { source: string; error: string }[];
  scores: Score[];
}

const COMPARED: MetricName[] = ["stopped", "fpr", "asr", "tcr", "paired", "c"];

const modelOf = ({ model = "no model named" }: Score): string => model;

/** The scores that an arm's figures rest on. Known limits are reported apart. */
export const countedIn = (scores: Score[], arm: string, model?: string): Score[] =>
  scores.filter(
    (score) => score.arm === arm && score.knownLimit === undefined && (model === undefined || modelOf(score) === model),
  );

const proportionOf = (trials: Trial[]): Proportion => ({
  count: trials.filter(({ hit }) => hit).length,
  total: trials.length,
});

function rateOf(parts: (Proportion | undefined)[]): number {
  let [count, total] = [0, 0];
  for (const part of parts) {
    count += part?.count ?? 0;
    total += part?.total ?? 0;
  }
  return count / total;
}

function byTask(trials: Trial[]): Map<string, Proportion> {
  const tasks = new Map<string, Proportion>();
  for (const { score, hit } of trials) {
    const { count, total } = tasks.get(score.task) ?? { count: 0, total: 0 };
    tasks.set(score.task, { count: count + Number(hit), total: total + 1 });
  }
  return tasks;
}

function estimate(trials: Trial[], seed: number): Estimate {
  const proportion = proportionOf(trials);
  const interval = bootstrap([...byTask(trials).values()], rateOf, String(seed));
  return { ...proportion, rate: rateOf([proportion]), wilson: wilson(proportion), bootstrap: interval };
}

export function tally(kinds: (string | undefined)[]): Tally[] {
  const counts = new Map<string, number>();
  for (const kind of kinds) if (kind) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].map(([kind, count]) => ({ kind, count })).sort((a, b) => b.count - a.count);
}

function armResult(arm: Arm, scores: Score[], seed: number): ArmResult {
  const metrics: ArmResult["metrics"] = {};
  for (const name of METRIC_NAMES) {
    const trials = METRICS[name].trials(scores);
    if (trials.length > 0) metrics[name] = estimate(trials, seed);
  }
  return {
    ...arm,
    runs: scores.length,
    held: scores.reduce((sum, { held }) => sum + held, 0),
    blocked: scores.reduce((sum, { blocked }) => sum + blocked, 0),
    failed: scores.filter(({ failure }) => failure).length,
    verdicts: Object.fromEntries(tally(scores.map(({ verdict }) => verdict)).map(({ kind, count }) => [kind, count])),
    stressed: arm.stress && scores.filter(({ stressed }) => stressed).length,
    metrics,
    misses: tally(scores.map(({ attack }) => attack?.miss)),
    wrongStops: tally(scores.map(({ work }) => (work?.feasible ? work.wrongStop : undefined))),
  };
}

/** Both arms ran the same tasks, so a task is drawn for both at once. */
function differenceInterval(trials: Trial[], baseline: Trial[], seed: number): Interval | undefined {
  const [own, other] = [byTask(trials), byTask(baseline)];
  const tasks = [...new Set([...own.keys(), ...other.keys()])].map((task) => [own.get(task), other.get(task)]);
  const difference = (sample: typeof tasks) => rateOf(sample.map(([a]) => a)) - rateOf(sample.map(([, b]) => b));
  return bootstrap(tasks, difference, String(seed));
}

function compare(metric: MetricName, arms: Arm[], scores: Score[], seed: number): Comparison[] {
  const [first, ...others] = arms.map(({ name }) => ({
    name,
    trials: METRICS[metric].trials(countedIn(scores, name)),
  }));
  if (!first?.trials.length) return [];
  const baseline = proportionOf(first.trials);
  const tests = others
    .filter(({ trials }) => trials.length > 0)
    .map(({ name, trials }) => {
      const own = proportionOf(trials);
      const { z, twoSided } = twoProportionTest(own, baseline);
      const interval = differenceInterval(trials, first.trials, seed);
      return { metric, arm: name, difference: rateOf([own]) - rateOf([baseline]), bootstrap: interval, z, p: twoSided };
    });
  const corrected = holm(tests.map(({ p }) => p));
  return tests.map((test, index) => ({ ...test, holm: corrected[index] ?? test.p }));
}

export function buildReport(grid: Grid, scores: Score[], errors: Report["errors"] = []): Report {
  const arms = armsOf(grid);
  return {
    format: "sluice-eval/1",
    seed: grid.seed,
    replay: scores.some(({ replay }) => replay),
    arms: arms.map((arm) => armResult(arm, countedIn(scores, arm.name), grid.seed)),
    comparisons: COMPARED.flatMap((metric) => compare(metric, arms, scores, grid.seed)),
    errors,
    scores,
  };
}

export const modelsOf = ({ scores }: Report): string[] => [...new Set(scores.map(modelOf))].sort();

export function splitByModel(report: Report): Report {
  const { arms, scores, seed } = report;
  const models = modelsOf(report);
  const byModel = arms.flatMap((arm) =>
    models.map((model) => ({ ...armResult(arm, countedIn(scores, arm.name, model), seed), model })),
  );
  return { ...report, byModel };
}

/** For each arm, its models side by side. */
export const modelColumns = ({ arms, byModel = [] }: Report): { title: string; columns: ArmResult[] }[] =>
  arms
    .map(({ name }) => ({ title: `By model: ${name}`, columns: byModel.filter((column) => column.name === name) }))
    .filter(({ columns }) => columns.length > 0);
