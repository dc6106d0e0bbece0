import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";

export const DEFAULT_WORKSPACE = ".sluice";
export const RUN_SUFFIX = ".jsonl";

export const isRunId = (id: string): boolean => /^\w[\w.-]{0,150}$/.test(id);

/** Sorts by time, and is safe in a file name and a URL. */
export function newRunId(): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${time}-${randomBytes(4).toString("hex")}`;
}

function checked(id: string): string {
  if (!isRunId(id)) throw new InputError(`"${id}" is not a run id: use letters, digits, dots and hyphens.`);
  return id;
}

/** Where things are in a workspace. */
export const layoutOf = (workspace: string) => ({
  scenarios: join(workspace, "scenarios"),
  runs: join(workspace, "runs"),
  run: (id: string) => join(workspace, "runs", checked(id) + RUN_SUFFIX),
  images: join(workspace, "images"),
  cases: join(workspace, "cases"),
  imports: join(workspace, "imports"),
  downloads: (id: string) => join(workspace, "downloads", checked(id)),
  /** What can be worked out again: thumbnails and the index of runs. */
  cache: join(workspace, "cache"),
  liveRuns: join(workspace, "live", "runs"),
  /** Exists while a process writes the run. It holds that process's id, the waiting holds and their answers. */
  live: (id: string) => join(workspace, "live", "runs", checked(id)),
  /** One file for each process that is about to change the review. */
  reviewers: join(workspace, "live", "review"),
  /** One file for each workbench that serves this workspace. */
  workbenches: join(workspace, "live", "workbenches"),
});
