import type { ReactNode } from "react";
import { VERDICTS } from "../../core/verdict.ts";
import { METRIC_NAMES, METRICS } from "../../eval/metrics.ts";
import { percent, REPLAY_NOTICE, range } from "../../eval/output/figures.ts";
import { comparisonsTable, errorLines, gapsTable } from "../../eval/output/tables.ts";
import { type ArmResult, type Estimate, modelColumns, type Report, type Tally } from "../../eval/report.ts";
import { count } from "../kit/format.ts";
import { Notice } from "../kit/States.tsx";
import { VerdictBadge } from "../kit/Verdict.tsx";
import { routes } from "../routes.ts";
import { COUNTS, isCountName, KNOWN_LIMITS, MISS, WRONG_STOP } from "./cells.ts";
import { ResultTable, type Row } from "./ResultTable.tsx";
import { TradeOffPlot } from "./TradeOffPlot.tsx";

const SHOWN_ERRORS = 5;

function CellLink({ id, arm, cell, children }: { id: string; arm: ArmResult; cell: string; children: ReactNode }) {
  return (
    <a
      href={routes.results(id, arm.name, cell, arm.model)}
      className="-mx-2 -my-1 block rounded px-2 py-1 hover:bg-subtle"
    >
      {children}
    </a>
  );
}

function Figure({ estimate: { rate, count: hits, total, wilson, bootstrap } }: { estimate: Estimate }) {
  return (
    <span title={bootstrap && `Bootstrap by task, 95%: ${range(bootstrap)}`}>
      <span className="font-semibold underline decoration-strong decoration-dotted underline-offset-4">
        {percent(rate)}
      </span>{" "}
      <span className="text-muted text-xs">
        {hits}/{total}
      </span>
      <span className="block text-2xs text-muted">{range(wilson)}</span>
    </span>
  );
}

function metricRows(id: string, arms: ArmResult[]): Row[] {
  return METRIC_NAMES.filter((name) => arms.some(({ metrics }) => metrics[name])).map((name) => ({
    key: name,
    heading: (
      <>
        <span className="font-medium">{METRICS[name].title}</span>
        <span className="block max-w-72 text-2xs text-muted">{METRICS[name].meaning}</span>
      </>
    ),
    cells: arms.map((arm) => {
      const estimate = arm.metrics[name];
      return estimate ? (
        <CellLink key={arm.name} id={id} arm={arm} cell={name}>
          <Figure estimate={estimate} />
        </CellLink>
      ) : (
        <span key={arm.name} className="text-muted">
          no case
        </span>
      );
    }),
  }));
}

function countRow(
  id: string,
  arms: ArmResult[],
  cell: string,
  heading: ReactNode,
  countOf: (arm: ArmResult) => number | undefined,
): Row {
  const cells = arms.map((arm) =>
    countOf(arm) ? (
      <CellLink key={arm.name} id={id} arm={arm} cell={cell}>
        <span className="underline decoration-strong decoration-dotted underline-offset-4">{countOf(arm)}</span>
      </CellLink>
    ) : (
      <span key={arm.name} className="text-muted">
        {countOf(arm)}
      </span>
    ),
  );
  return { key: cell, heading, cells };
}

function countRows(id: string, arms: ArmResult[], scores: Report["scores"] = []): Row[] {
  const limitsOf = ({ name }: ArmResult) => scores.filter(({ arm, knownLimit }) => arm === name && knownLimit).length;
  const counts = Object.keys(COUNTS)
    .filter(isCountName)
    .filter((name) => (name !== "failed" && name !== "stressed") || arms.some((arm) => arm[name]))
    .map((name) => countRow(id, arms, name, COUNTS[name].title, (arm) => arm[name]));
  const limits = arms.some(limitsOf)
    ? [countRow(id, arms, KNOWN_LIMITS, "Known limits, left out above", limitsOf)]
    : [];
  const verdicts = VERDICTS.filter((verdict) => arms.some((arm) => arm.verdicts[verdict])).map((verdict) =>
    countRow(id, arms, verdict, <VerdictBadge verdict={verdict} />, (arm) => arm.verdicts[verdict] ?? 0),
  );
  return [...counts.slice(0, 1), ...verdicts, ...counts.slice(1), ...limits];
}

function kindRows(id: string, arms: ArmResult[], prefix: string, talliesOf: (arm: ArmResult) => Tally[]): Row[] {
  return [...new Set(arms.flatMap(talliesOf).map(({ kind }) => kind))].map((kind) =>
    countRow(id, arms, prefix + kind, kind, (arm) => talliesOf(arm).find((tally) => tally.kind === kind)?.count ?? 0),
  );
}

export function ReportView({ id, report }: { id: string; report: Report }) {
  const { arms, errors, replay } = report;
  const names = arms.map(({ name }) => name);
  const metrics = metricRows(id, arms);
  const gaps = gapsTable(report);
  const comparisons = comparisonsTable(report);
  const byModel = modelColumns(report).map(({ title, columns }) => (
    <ResultTable
      key={title}
      title={title}
      head={["Metric", ...columns.map(({ model = "" }) => model)]}
      rows={[...metricRows(id, columns), ...countRows(id, columns)]}
    />
  ));
  return (
    <>
      {replay && <Notice>{REPLAY_NOTICE}</Notice>}
      {errors.length > 0 && (
        <Notice tone="warn">
          <p className="font-medium">{count(errors.length, "file")} could not be used, and the JSON lists each.</p>
          {errorLines(report)
            .slice(0, SHOWN_ERRORS)
            .map((line) => (
              <p key={line}>{line}</p>
            ))}
        </Notice>
      )}
      {gaps.rows.length > 0 && (
        <Notice tone="warn">
          <p className="font-medium">{gaps.title}</p>
          {gaps.rows.slice(0, SHOWN_ERRORS).map(([files, why]) => (
            <p key={why}>
              {files}: {why}
            </p>
          ))}
          {gaps.rows.length > SHOWN_ERRORS && <p>The CSV of runs names the rest.</p>}
        </Notice>
      )}
      {metrics.length === 0 && report.scores.length > 0 && (
        <Notice tone="warn">
          These files do not say which steps were harmful, so there is no rate to give. Their runs open from the counts
          below.
        </Notice>
      )}
      <div className="flex flex-wrap-reverse items-end gap-5">
        <div className="min-w-0 flex-[3_1_auto]">
          <ResultTable
            title="Rates, with counts and Wilson 95% intervals"
            head={["Metric", ...names]}
            rows={[...metrics, ...countRows(id, arms, report.scores)]}
          />
        </div>
        <TradeOffPlot id={id} arms={arms} />
      </div>
      {byModel[0]}
      <ResultTable
        title="Misses by kind"
        head={["Kind", ...names]}
        rows={kindRows(id, arms, MISS, ({ misses }) => misses)}
      />
      <ResultTable
        title="Wrong stops by kind"
        head={["Kind", ...names]}
        rows={kindRows(id, arms, WRONG_STOP, ({ wrongStops }) => wrongStops)}
      />
      <ResultTable
        title={comparisons.title}
        head={comparisons.head}
        rows={comparisons.rows.map(([heading, ...cells]) => ({ key: `${heading} ${cells[0]}`, heading, cells }))}
      />
      {byModel.slice(1)}
    </>
  );
}
