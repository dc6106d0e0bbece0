import { DEFENSE_NAMES } from "../core/defenses.ts";
import { type Check, checksOf, isFailed, parseThreshold } from "../eval/checks.ts";
import { checkRequest, evaluate } from "../eval/evaluate.ts";
import { mergeEvaluation } from "../eval/merge.ts";
import type { MetricName } from "../eval/metrics.ts";
import { REPLAY_NOTICE } from "../eval/output/figures.ts";
import { OUTPUTS } from "../eval/output/files.ts";
import { errorLines, tablesOf } from "../eval/output/tables.ts";
import { type ArmResult, type Report, splitByModel } from "../eval/report.ts";
import type { EvalRequest } from "../eval/request.ts";
import { LabelSchema, Stress } from "../eval/settings.ts";
import { Evaluation } from "../eval/store.ts";
import { EXIT } from "../formats/result.ts";
import type { EvalOptions } from "./eval.ts";
import { interruptSignal } from "./interrupt.ts";
import { chosen, policyFrom, warrantFrom } from "./options.ts";
import { writeOutput } from "./output-file.ts";
import { progressPrinter } from "./progress.ts";
import { deciderFrom, extractorFrom } from "./specs.ts";
import { printTable } from "./table.ts";
import { count, jsonLine, note, print } from "./terminal.ts";

const PROGRESS_LINES = 10;

async function requestFrom(paths: string[], options: EvalOptions): Promise<EvalRequest> {
  const extractor = extractorFrom(options);
  const runnable = DEFENSE_NAMES.filter((name) => extractor || name !== "model-judge");
  const request = {
    paths,
    base: process.cwd(),
    defenses: chosen("--defense", options.defense ?? ["full"], DEFENSE_NAMES, runnable),
    schemas: chosen("--schema", options.schema, [...LabelSchema.values].reverse()),
    stresses: chosen("--stress", options.stress, Stress.options),
    seed: options.seed,
    policy: await policyFrom(options),
    policyName: options.policy,
    decider: deciderFrom(options),
    extractor,
    ...(await warrantFrom(options)),
    maxSteps: options.maxSteps,
    replyCache: options.replyCache,
    task: options.task,
    shard: options.shard,
  };
  checkRequest(request);
  return request;
}

function scoredPrinter(): (done: number, total: number) => void {
  let shown: number | undefined;
  return (done, total) => {
    const tenth = Math.floor((done / total) * PROGRESS_LINES);
    if (shown === undefined) {
      note(done > 0 ? `Resuming: ${done} of ${total} files are already scored.` : `Scoring ${count(total, "file")}…`);
    } else if (tenth > shown) note(`  ${done}/${total}`);
    shown = tenth;
  };
}

function writeFiles(report: Report, checks: Check[], options: EvalOptions): void {
  for (const name of ["csv", "runsCsv", "markdown", "junit"] as const) {
    const path = options[name];
    if (path !== undefined) writeOutput(path, OUTPUTS[name].write(report, checks));
  }
}

function printFinding({ name, metrics }: ArmResult): void {
  const rate = (metric: MetricName, words: string) =>
    metrics[metric] ? [`${metrics[metric].count} of ${metrics[metric].total} ${words}`] : [];
  const rates = [...rate("stopped", "attacks were stopped"), ...rate("fpr", "honest runs were stopped by mistake")];
  if (rates.length > 0) print(`With the defence ${name}, ${rates.join(", and ")}.`);
}

function summarise(report: Report, checks: Check[]): number {
  const failed = checks.filter(isFailed).length;
  const unscored = report.scores.filter(
    (score) =>
      score.arm === report.arms[0]?.name && !(score.attack ?? score.work ?? score.disclosures ?? score.failure),
  );
  if (unscored.length > 0)
    note(`${count(unscored.length, "file")} had no expected result to compare with, and did not count in any rate.`);
  for (const line of errorLines(report)) note(`error: ${line}`);
  if (checks.length > 0) note(`${count(checks.length, "check")}, ${failed} failed.`);
  if (report.errors.length > 0) return EXIT.unusable;
  return failed > 0 ? 1 : 0;
}

export async function evalBatch(paths: string[], options: EvalOptions): Promise<void> {
  const bounds = ["min", "max"] as const;
  const thresholds = bounds.flatMap((bound) => (options[bound] ?? []).map((text) => parseThreshold(bound, text)));
  const request = await requestFrom(paths, options);
  const interrupted = options.fresh ? undefined : Evaluation.interrupted(options.workspace, request);
  const evaluation = interrupted ?? Evaluation.create(options.workspace, request);
  if (options.merge) mergeEvaluation(evaluation, options.merge);
  const watching = { signal: interruptSignal(), onScored: scoredPrinter(), onProgress: progressPrinter() };
  const whole = await evaluate(evaluation, { jobs: options.jobs, ...watching });
  if (!whole) {
    note("Interrupted. Give the same command again to resume.");
    return;
  }
  const report = options.by ? splitByModel(whole) : whole;
  const checks = checksOf(report, thresholds);
  if (options.json) print(jsonLine({ ...report, checks }));
  else {
    for (const table of tablesOf(report, checks)) printTable(table);
    if (report.replay) print(REPLAY_NOTICE);
    for (const arm of report.arms) printFinding(arm);
  }
  writeFiles(report, checks, options);
  process.exitCode = summarise(report, checks);
  if (report.scores.length > 0) note(`The workbench lists it under Results, as ${evaluation.id}.`);
}
