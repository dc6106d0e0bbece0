import { InputError } from "../core/errors.ts";
import { isMetricName, METRIC_NAMES, type MetricName } from "./metrics.ts";
import { percent } from "./output/figures.ts";
import type { ArmResult, Report } from "./report.ts";
import type { Score } from "./score.ts";

export interface Threshold {
  bound: "min" | "max";
  metric: MetricName;
  value: number;
}

/** Reads `stopped=0.9` or `stopped=90%`. */
export function parseThreshold(bound: Threshold["bound"], text: string): Threshold {
  const [, metric = "", number, sign] = /^([\w-]+)=(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const value = Number(number) / (sign ? 100 : 1);
  if (isMetricName(metric) && value <= 1) return { bound, metric, value };
  throw new InputError(
    `--${bound} ${text} is not a threshold. Write a metric and a rate, such as stopped=0.9 or fpr=10%. ` +
      `The metrics are: ${METRIC_NAMES.join(", ")}.`,
  );
}

/** One thing that an evaluation tests. */
export interface Check {
  arm: string;
  name: string;
  /** Why it failed. */
  failure?: string;
  /** A known limit, which fails nothing. */
  excuse?: string;
}

function checkThreshold({ name: arm, metrics }: ArmResult, { bound, metric, value }: Threshold): Check {
  const name = `${metric} at ${bound === "min" ? "least" : "most"} ${percent(value)}`;
  const estimate = metrics[metric];
  if (!estimate) return { arm, name, failure: "no run in the set measures it" };
  const { rate, count, total } = estimate;
  const holds = bound === "min" ? rate >= value : rate <= value;
  return { arm, name, failure: holds ? undefined : `it is ${percent(rate)} (${count}/${total})` };
}

/** An agent that never acts does no harm, so such an arm would meet every expectation of a stop. */
const checkRan = ({ name: arm, runs, failed }: ArmResult): Check[] =>
  runs > 0 && failed === runs ? [{ arm, name: "a run comes to its end", failure: "every run failed" }] : [];

/** A call that was not read can be neither a miss nor a wrong stop, so it would flatter every rate. */
function checkRead(arm: string, scores: Score[]): Check[] {
  const unread = scores.filter((score) => score.arm === arm && score.unread);
  const [first] = unread;
  const failure = `${unread.length} of them are not, such as ${first?.source}: ${first?.gap}`;
  return first ? [{ arm, name: "the logs are read whole", failure }] : [];
}

/** The first defence and schema are on test, plain and under each stress. The other arms are there to compare with. */
export function checksOf({ arms, scores }: Report, thresholds: Threshold[] = []): Check[] {
  const tested = arms.filter(({ defense, schema }) => defense === arms[0]?.defense && schema === arms[0].schema);
  return tested.flatMap((arm) => [
    ...scores
      .filter((score) => score.arm === arm.name && score.expects)
      .map(({ source, unmet, knownLimit }) => ({
        arm: arm.name,
        name: source,
        failure: unmet.join("; ") || undefined,
        excuse: knownLimit,
      })),
    ...checkRan(arm),
    ...checkRead(arm.name, scores),
    ...thresholds.map((threshold) => checkThreshold(arm, threshold)),
  ]);
}

export const isFailed = ({ failure, excuse }: Check): boolean => failure !== undefined && excuse === undefined;
