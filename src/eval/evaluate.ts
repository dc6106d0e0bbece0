import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import { findLogs } from "../formats/import/find-logs.ts";
import { scoreAll } from "./pool.ts";
import { buildReport, type Report } from "./report.ts";
import { type EvalContext, type EvalRequest, usesModel } from "./request.ts";
import { type FileScores, stampOf } from "./scorer.ts";
import { inShard } from "./shards.ts";
import type { Evaluation } from "./store.ts";

export interface EvaluateOptions extends Omit<EvalContext, "request" | "folder"> {
  /** How many cores to use. The default is all of them. */
  jobs?: number;
  /** The first call tells how many files an earlier attempt had already scored. */
  onScored?(done: number, total: number): void;
}

export function checkRequest(request: EvalRequest): void {
  if (usesModel(request) && request.stresses.length > 0) {
    throw new InputError(
      "A stress changes recorded evidence, which a model would not see. Use it with the replay decider.",
    );
  }
  if (request.decider?.name === "manual")
    throw new InputError("Nobody is there to act in an evaluation. Choose another decider.");
  const faults = findLogs(request.paths, request.base).map(
    ({ path, error }) => error ?? (existsSync(resolve(request.base, path)) ? undefined : `${path} does not exist.`),
  );
  if (faults.every(Boolean)) throw new InputError(`There is nothing to evaluate. ${faults.join(" ")}`);
}

/** The report on the files that have been scored, in the order of the inputs. */
export function reportOf(evaluation: Evaluation, results = evaluation.read()): Report {
  const ordered = evaluation.header.sources.flatMap((source) => results.get(source) ?? []);
  return buildReport(
    evaluation.header.request,
    ordered.flatMap(({ scores }) => scores),
    ordered.flatMap(({ source, error }) => (error === undefined ? [] : [{ source, error }])),
  );
}

/**
 * Scores every file that the evaluation has not scored yet. Resolves to `undefined` if it is interrupted.
 * One in which no file could be scored is not kept: its report only says why.
 */
export async function evaluate(evaluation: Evaluation, options: EvaluateOptions = {}): Promise<Report | undefined> {
  const { jobs = availableParallelism(), onScored, ...context } = options;
  const { request } = evaluation.header;
  const absolute = (source: string) => resolve(request.base, source);
  // A file that is named twice would count twice.
  const all = [...new Map(findLogs(request.paths, request.base).map((file) => [absolute(file.path), file])).values()];
  const found = inShard(all, request.shard);
  const earlier = evaluation.read();
  const results = new Map<string, FileScores>();
  const withdraw = evaluation.begin(found.map(({ path }) => path));
  const keep = (scored: FileScores[]): void => {
    evaluation.append(scored);
    for (const result of scored) results.set(result.source, result);
    onScored?.(results.size, found.length);
  };
  try {
    for (const { path } of found) {
      const result = earlier.get(path);
      if (result && result.error === undefined && result.stamp === stampOf(absolute(path))) results.set(path, result);
    }
    onScored?.(results.size, found.length);
    keep(found.flatMap(({ path, error }) => (error ? [{ source: path, stamp: "", scores: [], error }] : [])));
    const waiting = found.map(({ path }) => path).filter((path) => !results.has(path));
    await scoreAll(waiting, jobs, { ...context, request, folder: evaluation.folder }, keep);
    if (results.size < found.length) return undefined;
    const report = reportOf(evaluation, results);
    if (report.scores.length > 0 || request.shard) evaluation.finish();
    else evaluation.remove();
    return report;
  } finally {
    withdraw();
  }
}
