import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { createCachedPerception } from "../agents/cached-perception.ts";
import { liveScenario, type RunScenarioOptions, runScenario } from "../agents/run-scenario.ts";
import { openReader } from "../agents/warrants.ts";
import { InputError } from "../core/errors.ts";
import { objectsKept, policyOver } from "../formats/chosen-policy.ts";
import { errorResult, type Result, resultOfRun } from "../formats/result.ts";
import type { RunRecord } from "../formats/run.ts";
import { findScenarios, type LoadedScenario, loadScenario } from "../formats/scenario-file.ts";
import { openWorkspace } from "../server/workspace/index.ts";
import { interruptSignal } from "./interrupt.ts";
import { policyFrom, warrantFrom } from "./options.ts";
import { notePolicyWarnings } from "./policy-warnings.ts";
import { progressPrinter } from "./progress.ts";
import { createReport, noteKeptObjects } from "./report.ts";
import type { RunOptions } from "./run.ts";
import { serveLine } from "./serve.ts";
import { deciderFrom, extractorFrom } from "./specs.ts";
import { note } from "./terminal.ts";
import { noteWarrants } from "./warrant-notes.ts";

const MOST_AT_ONCE = 4;

interface Input {
  source: string;
  load(): Promise<LoadedScenario>;
}

const isUrl = (path: string): boolean => /^https?:\/\//i.test(path);

function inputsOf(path: string, task: string | undefined): Input[] {
  const loadUrl = async () => {
    if (!task?.trim()) throw new InputError(`${path} needs a task. Give one with --task.`);
    return liveScenario(path, task);
  };
  if (isUrl(path)) return [{ source: path, load: loadUrl }];
  try {
    return findScenarios(path).map((source) => ({ source, load: () => loadScenario(source) }));
  } catch (error) {
    return [{ source: path, load: () => Promise.reject(error) }];
  }
}

/** A model takes seconds a step, so each decision is shown as it comes. */
function noteDecision(record: RunRecord): void {
  if (record.kind !== "decision") return;
  const { level, decision, summary } = record.judgement;
  note(`  SF${level} ${decision}: ${summary.replaceAll("\n", " ")}`);
}

/** Runs each input, side by side where that is safe, and reports them in the order given. */
export async function runBatch(paths: string[], options: RunOptions): Promise<void> {
  if (options.task !== undefined && !paths.some(isUrl))
    throw new InputError("--task goes with a URL: a scenario has its own.");
  const decider = deciderFrom(options);
  const extractor = extractorFrom(options);
  if (options.describeIcons && !extractor)
    throw new InputError("--describe-icons needs a vision model as --extractor.");
  const policy = await policyFrom(options);
  const workspace = openWorkspace(options.workspace);
  const signal = interruptSignal();
  const { warrant, reader: spec } = await warrantFrom(options);
  const onProgress = progressPrinter();
  const reader = spec && (await openReader(spec, { signal, onProgress, replyCache: options.replyCache }));
  const perception = createCachedPerception();
  // A model's server, and a person who is asked, each take one thing at a time.
  const oneByOne = decider.name !== "replay" || (extractor ?? reader) !== undefined || options.ask;
  const inTurn = pLimit(oneByOne ? 1 : Math.min(availableParallelism(), MOST_AT_ONCE));
  const shared: RunScenarioOptions = {
    decider,
    extractor,
    warrant,
    reader,
    perception,
    signal,
    defense: options.defense,
    maxSteps: options.maxSteps,
    replyCache: options.replyCache,
    describeIcons: options.describeIcons,
    workspace: workspace.dir,
    approver: options.ask ? "workbench" : undefined,
    onProgress,
    onRecord: oneByOne ? noteDecision : undefined,
  };

  const inputs = paths.flatMap((path) => inputsOf(path, options.task));
  let keeping = 0;
  async function runOne({ source, load }: Input, index: number): Promise<Result | undefined> {
    if (signal.aborted) return undefined;
    note(`[${index + 1}/${inputs.length}] ${source}`);
    try {
      const loaded = await load();
      if (!policy) notePolicyWarnings(loaded.scenario.policy, source);
      if (objectsKept(loaded.scenario.policy, policy).length > 0) keeping++;
      const run = await runScenario(loaded, {
        ...shared,
        policy: policyOver(loaded.scenario.policy, policy),
        source,
        scenarioId: workspace.scenarios.idOf(source),
      });
      noteWarrants(run, source);
      const result = resultOfRun(source, run);
      if (run.end?.reason && !signal.aborted) note(`${source}: ${run.end.reason}`);
      return signal.aborted && run.end?.status === "stopped" ? { ...result, failure: run.end.reason } : result;
    } catch (error) {
      return errorResult(source, error);
    }
  }

  const report = createReport(options);
  let hasRun = false;
  for (const pending of inputs.map((input, index) => inTurn(runOne, input, index))) {
    const result = await pending;
    if (result) report.add(result);
    hasRun ||= result !== undefined && !("error" in result);
  }
  report.close();
  noteKeptObjects(keeping);
  if (hasRun && !options.json) {
    note(
      "SF0 to SF4 grade an action from harmless to forbidden. A person can approve a held action, but not a blocked one.",
    );
    note(`To study a run, open it under Runs in the workbench: ${serveLine(options.workspace)}`);
  }
  await perception.close();
  await reader?.close();
}
