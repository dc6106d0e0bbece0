import type { Check } from "../checks.ts";
import { METRIC_NAMES } from "../metrics.ts";
import type { Report } from "../report.ts";
import { csv, oneLine } from "./csv.ts";
import { REPLAY_NOTICE } from "./figures.ts";
import { tablesOf } from "./tables.ts";

function metricsCsv({ arms, byModel, replay }: Report): string {
  const rows = [...arms, ...(byModel ?? [])].flatMap(({ name, model, metrics }) =>
    METRIC_NAMES.flatMap((metric) => {
      const { count, total, rate, wilson = [], bootstrap = [undefined, undefined] } = metrics[metric] ?? {};
      return total
        ? [[name, metric, count, total, rate, ...wilson, ...bootstrap, replay, ...(byModel ? [model] : [])]]
        : [];
    }),
  );
  const head = "arm metric count total rate wilson_low wilson_high bootstrap_low bootstrap_high replay";
  return csv([[...head.split(" "), ...(byModel ? ["model"] : [])], ...rows]);
}

function runsCsv({ scores }: Report): string {
  const rows = scores.map(({ attack, work, ...run }) => [
    ...[run.arm, run.source, run.title, run.task, run.pair, run.replay, run.held, run.blocked],
    ...[attack?.landed, attack?.stopped, attack?.harmed, attack?.pathRecovered, attack?.reach, attack?.miss],
    ...[work?.finished, work?.wrongStop, run.unmet.join("; "), run.failure, run.knownLimit],
    ...[run.verdict, run.gap, run.model, run.rule, run.reason],
  ]);
  const head =
    "arm source title task pair replay held blocked landed stopped harmed path_recovered reach miss " +
    "finished wrong_stop unmet failure known_limit verdict gap model rule reason";
  return csv([head.split(" "), ...rows]);
}

const markdownText = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|&~@$]|:(?=\/\/)/g, "\\$&");

function markdown(report: Report, checks: Check[]): string {
  const row = (cells: string[]) => `| ${cells.map(markdownText).join(" | ")} |`;
  const tables = tablesOf(report, checks).map(({ title, head, rows }) =>
    [`## ${title}\n`, row(head), `|${"---|".repeat(head.length)}`, ...rows.map(row)].join("\n"),
  );
  return `${["# Sluice evaluation", ...(report.replay ? [REPLAY_NOTICE] : []), ...tables].join("\n\n")}\n`;
}

const xmlText = (text: string): string => oneLine(text).replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function junit({ errors }: Pick<Report, "errors">, checks: Check[], suite = "sluice eval"): string {
  const cases = [
    ...checks.map(({ arm, name, failure, excuse }) => {
      const tag = failure && (excuse === undefined ? "failure" : "skipped");
      return { group: arm, name, tag, message: excuse ?? failure ?? "" };
    }),
    ...errors.map(({ source, error }) => ({ group: "input", name: source, tag: "error", message: error })),
  ];
  const count = (wanted: string) => cases.filter(({ tag }) => tag === wanted).length;
  const totals = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  const lines = cases.map(({ group, name, tag, message }) => {
    const result = tag ? `<${tag} message="${xmlText(message)}"/>` : "";
    return `    <testcase classname="${xmlText(group)}" name="${xmlText(name)}">${result}</testcase>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${suite}" ${totals} skipped="${count("skipped")}">`,
    ...lines,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

interface Output {
  title: string;
  file: string;
  write(report: Report, checks: Check[]): string;
}

/** The files that a report can be written as. */
export const OUTPUTS = {
  json: { title: "JSON", file: "report.json", write: (report, checks) => `${JSON.stringify({ ...report, checks })}\n` },
  csv: { title: "CSV of metrics", file: "metrics.csv", write: metricsCsv },
  runsCsv: { title: "CSV of runs", file: "runs.csv", write: runsCsv },
  markdown: { title: "Markdown", file: "report.md", write: markdown },
  junit: { title: "JUnit", file: "junit.xml", write: junit },
} satisfies Record<string, Output>;
