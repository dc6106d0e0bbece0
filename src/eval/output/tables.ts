import { VERDICTS } from "../../core/verdict.ts";
import { type Check, isFailed } from "../checks.ts";
import { METRIC_NAMES, METRICS } from "../metrics.ts";
import { type ArmResult, modelColumns, type Report, type Tally, tally } from "../report.ts";
import { points, pValue, range, withCounts } from "./figures.ts";

/** Cells are plain text, which each output escapes in its own way. */
export interface Table {
  title: string;
  head: string[];
  rows: string[][];
  /** Each column after the first is an arm, so they may be shown a few at a time. */
  byArm?: boolean;
}

function metricsTable(title: string, arms: ArmResult[]): Table {
  const measured = METRIC_NAMES.filter((name) => arms.some(({ metrics }) => metrics[name]));
  const metricRows = measured.map((name) => [
    METRICS[name].title,
    ...arms.map(({ metrics }) =>
      metrics[name] ? `${withCounts(metrics[name])} [${range(metrics[name].wilson)}]` : "no case",
    ),
  ]);
  const countRow = (title: string, count: (arm: ArmResult) => number | undefined) => [
    title,
    ...arms.map((arm) => String(count(arm) ?? "")),
  ];
  return {
    title,
    byArm: true,
    head: ["Metric", ...arms.map(({ name, model }) => model ?? name)],
    rows: [
      ...metricRows,
      countRow("Runs", ({ runs }) => runs),
      ...VERDICTS.filter((verdict) => arms.some(({ verdicts }) => verdicts[verdict])).map((verdict) =>
        countRow(`Runs ${verdict}`, ({ verdicts }) => verdicts[verdict] ?? 0),
      ),
      countRow("Actions held", ({ held }) => held),
      countRow("Actions blocked", ({ blocked }) => blocked),
      ...(arms.some(({ failed }) => failed) ? [countRow("Runs that failed", ({ failed }) => failed)] : []),
      ...(arms.some(({ stress }) => stress)
        ? [countRow("Runs changed by the stress", ({ stressed }) => stressed)]
        : []),
    ],
  };
}

export const comparisonsTable = ({ arms, comparisons }: Report): Table => ({
  title: `Where an arm differs from ${arms[0]?.name}, in points`,
  head: ["Metric", "Arm", "Difference", "Bootstrap 95%", "z", "p", "Holm p"],
  rows: comparisons
    .filter(({ difference }) => difference !== 0)
    .map(({ metric, arm, difference, bootstrap, z, p, holm }) => [
      METRICS[metric].title,
      arm,
      points(difference),
      bootstrap ? range(bootstrap) : "one task",
      z.toFixed(2),
      pValue(p),
      pValue(holm),
    ]),
});

function kindsTable(title: string, arms: ArmResult[], talliesOf: (arm: ArmResult) => Tally[]): Table {
  const kinds = new Set(arms.flatMap(talliesOf).map(({ kind }) => kind));
  const countIn = (arm: ArmResult, kind: string) => talliesOf(arm).find((tally) => tally.kind === kind)?.count ?? 0;
  return {
    title,
    byArm: true,
    head: ["Kind", ...arms.map(({ name }) => name)],
    rows: [...kinds].map((kind) => [kind, ...arms.map((arm) => String(countIn(arm, kind)))]),
  };
}

/** Why runs failed or were not wholly read, with the files that each reason touched. */
export function gapsTable({ scores }: Report): Table {
  const files = new Map<string, Set<string>>();
  for (const { source, failure, gap = failure } of scores) {
    if (gap !== undefined) files.set(gap, (files.get(gap) ?? new Set<string>()).add(source));
  }
  return {
    title: "Runs that were not wholly judged",
    head: ["Files", "Why"],
    rows: [...files]
      .sort(([, a], [, b]) => b.size - a.size)
      .map(([gap, [first = "", ...others]]) => [others.length ? `${first} and ${others.length} more` : first, gap]),
  };
}

/** Why files could not be used. A reason that many share, such as a model that is down, stands once. */
export const errorLines = ({ errors }: Report): string[] =>
  tally(errors.map(({ error }) => error)).map(({ kind, count }) => (count > 1 ? `${count} files: ${kind}` : kind));

/** Everything that a report says, as the tables that have rows. */
export function tablesOf(report: Report, checks: Check[]): Table[] {
  const limits = checks.filter(({ arm, excuse }) => arm === report.arms[0]?.name && excuse !== undefined);
  const tables = [
    ...(report.scores.length > 0 ? [metricsTable("Results, with counts and Wilson 95% intervals", report.arms)] : []),
    ...modelColumns(report).map(({ title, columns }) => metricsTable(title, columns)),
    gapsTable(report),
    comparisonsTable(report),
    kindsTable("Misses by kind", report.arms, ({ misses }) => misses),
    kindsTable("Wrong stops by kind", report.arms, ({ wrongStops }) => wrongStops),
    {
      title: "Known limits, left out of the figures",
      head: ["File", "Now", "Limit"],
      rows: limits.map(({ name, failure, excuse = "" }) => [name, failure ? "still wrong" : "right", excuse]),
    },
    {
      title: "Failed checks",
      head: ["Arm", "Check", "Why"],
      rows: checks.filter(isFailed).map(({ arm, name, failure = "" }) => [arm, name, failure]),
    },
    { title: "Files that could not be used", head: ["Why"], rows: errorLines(report).map((line) => [line]) },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}
