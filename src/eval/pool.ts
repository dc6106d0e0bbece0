import { once } from "node:events";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { isScenarioFile } from "../formats/scenario-file.ts";
import { type EvalContext, usesModel } from "./request.ts";
import { type FileScores, Scorer } from "./scorer.ts";

/** Fewer logs than this are done before a thread has started. */
const WORTH_A_THREAD = 200;
const FILES_A_MESSAGE = 20;

type Deliver = (results: FileScores[]) => void;

async function drainHere(scorer: Scorer, queue: string[], deliver: Deliver, signal?: AbortSignal): Promise<void> {
  for (let source = queue.shift(); source !== undefined && !signal?.aborted; source = queue.shift()) {
    const result = await scorer.score(source);
    // A run that was cut off has no score.
    if (!signal?.aborted) deliver([result]);
    await yieldToOthers();
  }
}

async function drainInThread({ request, folder, signal }: EvalContext, queue: string[], deliver: Deliver) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: { request, folder } });
  try {
    while (queue.length > 0 && !signal?.aborted) {
      worker.postMessage(queue.splice(0, FILES_A_MESSAGE));
      const [results] = await once(worker, "message");
      deliver(results);
    }
  } finally {
    worker.postMessage([]);
  }
}

/**
 * Scores files on `jobs` cores. Judging a log is pure computation, so large sets of logs are shared with threads.
 * Scenarios stay here, side by side: their work is in the OCR workers and in Chromium. A model gets one run at a time.
 */
export async function scoreAll(sources: string[], jobs: number, options: EvalContext, deliver: Deliver): Promise<void> {
  const { request, signal } = options;
  const lanes = usesModel(request) || request.extractor || request.reader ? 1 : jobs;
  const logs = sources.filter((source) => !isScenarioFile(source));
  const scenarios = sources.filter(isScenarioFile);
  // A thread can only load the compiled worker.
  const isCompiled = import.meta.url.endsWith(".js");
  const threads = isCompiled ? Math.min(lanes - 1, Math.floor(logs.length / WORTH_A_THREAD)) : 0;
  const scorer = new Scorer(options);
  const here = (queue: string[], count: number) =>
    Array.from({ length: count }, () => drainHere(scorer, queue, deliver, signal));
  try {
    await Promise.all([
      ...Array.from({ length: threads }, () => drainInThread(options, logs, deliver)),
      ...here(logs, lanes - threads),
    ]);
    await Promise.all(here(scenarios, lanes));
  } finally {
    logs.length = 0;
    scenarios.length = 0;
    await scorer.close();
  }
}
