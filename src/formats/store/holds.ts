import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../files.ts";
import type { Approval } from "../run.ts";
import { layoutOf } from "./layout.ts";
import { isAttended, namesIn } from "./presence.ts";

const POLL_MS = 50;
const APPROVALS = [true, "run", false] as const;

const stateOf = (approval: Approval) => (approval === "run" ? "approved-for-run" : approval ? "approved" : "denied");

/** A hold is an empty file, and its answer a rename: of two answers, only the first finds the file. */
const holdFile = (workspace: string, run: string, action: string, state: "waiting" | ReturnType<typeof stateOf>) =>
  join(layoutOf(workspace).live(run), `${encodeURIComponent(action)}.${state}`);

/** The ids of the held actions that wait for an answer. */
export const waitingHolds = (workspace: string, run: string): string[] =>
  namesIn(layoutOf(workspace).live(run))
    .filter((name) => name.endsWith(".waiting"))
    .map((name) => decodeURIComponent(name.slice(0, -".waiting".length)))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));

/** Answers a hold of any process. False if that action is not waiting. */
export function answerHold(workspace: string, run: string, action: string, approval: Approval): boolean {
  try {
    const answered = holdFile(workspace, run, action, stateOf(approval));
    renameSync(holdFile(workspace, run, action, "waiting"), answered);
    return true;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return false;
    throw error;
  }
}

/** Waits for an answer for as long as a workbench serves the workspace. `undefined` means that nobody answered. */
export async function askWorkbench(
  workspace: string,
  run: string,
  action: string,
  signal: AbortSignal,
): Promise<Approval | undefined> {
  const waiting = holdFile(workspace, run, action, "waiting");
  writeFileSync(waiting, "");
  while (existsSync(waiting) && !signal.aborted && isAttended(layoutOf(workspace).workbenches)) await sleep(POLL_MS);
  rmSync(waiting, { force: true });
  return APPROVALS.find((approval) => existsSync(holdFile(workspace, run, action, stateOf(approval))));
}
