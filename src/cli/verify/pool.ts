import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Found } from "../../formats/import/find-logs.ts";
import type { FileVerifier, Verified, VerifySettings } from "./file.ts";

/** Fewer files than this are done before a thread has started and warmed up. */
const WORTH_A_THREAD = 500;
/** Neighbours in a folder repeat each other's texts, which a thread caches. */
const FILES_A_SHARE = 32;

/** What every thread is given. `taken` counts the shares that have been claimed. */
export interface Work {
  settings: VerifySettings;
  files: Found[];
  taken: Int32Array;
}

export type Share = [index: number, outcomes: Verified[]];

/** Claims and verifies shares of the files until none is left. */
export async function* shares({ files, taken }: Work, verifier: FileVerifier): AsyncGenerator<Share> {
  for (let index = Atomics.add(taken, 0, 1); index * FILES_A_SHARE < files.length; index = Atomics.add(taken, 0, 1)) {
    const outcomes: Verified[] = [];
    for (const file of files.slice(index * FILES_A_SHARE, (index + 1) * FILES_A_SHARE))
      for await (const outcome of verifier.verify(file)) outcomes.push(outcome);
    yield [index, outcomes];
  }
}

/** How many threads to start beside this one. A thread can only load the compiled worker. */
export function threadsFor(files: Found[]): number {
  const logs = files.filter(({ path }) => !path.endsWith(".mtst.json")).length;
  return import.meta.url.endsWith(".js") ? Math.min(availableParallelism() - 1, Math.floor(logs / WORTH_A_THREAD)) : 0;
}

/** Verifies files here and in `threads` more threads, and delivers the outcomes in the order of the files. */
export async function verifyInThreads(
  { settings, files, threads }: Omit<Work, "taken"> & { threads: number },
  verifier: FileVerifier,
  deliver: (outcome: Verified) => void,
): Promise<void> {
  const work: Work = { settings, files, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const done = new Map<number, Verified[]>();
  let next = 0;
  function receive([index, outcomes]: Share): void {
    done.set(index, outcomes);
    for (; done.has(next); done.delete(next++)) done.get(next)?.forEach(deliver);
  }
  const start = () => new Worker(new URL("./verify-worker.js", import.meta.url), { workerData: work });
  const workers = Array.from({ length: threads }, () => start().on("message", receive));
  async function workHere(): Promise<void> {
    for await (const share of shares(work, verifier)) {
      receive(share);
      await yieldToOthers();
    }
  }
  try {
    await Promise.all([workHere(), ...workers.map((worker) => once(worker, "exit"))]);
  } finally {
    Atomics.store(work.taken, 0, files.length);
  }
  if (next * FILES_A_SHARE < files.length) throw new Error("A thread ended before it had verified its files.");
}
