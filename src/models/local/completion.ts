import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import type { ModelOptions } from "../spec.ts";

const MARKER = ".sluice-complete";
/** A lock that its holder has not refreshed for this long was left by a process that died. */
const STALE_LOCK_MS = 30_000;
const LOCK_POLL_MS = 1000;

/** The marker is written last, so a folder without it is what an interrupted set-up left. */
export async function isComplete(folder: string, contents: string): Promise<boolean> {
  return (await readFile(join(folder, MARKER), "utf8").catch(() => undefined)) === contents;
}

async function lock(folder: string, lost: AbortController, options: ModelOptions): Promise<() => Promise<void>> {
  await mkdir(dirname(folder), { recursive: true });
  for (let waited = false; ; waited = true) {
    try {
      const onCompromised = (error: Error) => lost.abort(error);
      return await lockfile.lock(folder, { realpath: false, stale: STALE_LOCK_MS, onCompromised });
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "ELOCKED")) throw error;
      if (!waited) options.onProgress?.({ message: "Waiting for another Sluice that is setting up the local model." });
      await sleep(LOCK_POLL_MS, undefined, { signal: options.signal });
    }
  }
}

interface Job {
  folder: string;
  /** What the folder holds once it is filled. */
  contents: string;
  isDone(): Promise<boolean>;
  fill(signal: AbortSignal): Promise<void>;
}

/** Fills a folder of the cache unless that is done already, in one process at a time. */
export async function completeOnce({ folder, contents, isDone, fill }: Job, options: ModelOptions): Promise<void> {
  if (await isDone()) return;
  const lost = new AbortController();
  const unlock = await lock(folder, lost, options);
  try {
    if (await isDone()) return;
    await fill(options.signal ? AbortSignal.any([options.signal, lost.signal]) : lost.signal);
    await writeFile(join(folder, MARKER), contents);
  } finally {
    if (!lost.signal.aborted) await unlock();
  }
}
