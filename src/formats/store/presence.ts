import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/errors.ts";
import { errorCode } from "../files.ts";

/** Counted from the end of the command's name in `/proc/PID/stat`. */
const START_TIME_FIELD = 20;

const TURN_ATTEMPTS = 400;
const LONGEST_PAUSE_MS = 50;

let announced = 0;

/** The names in a folder that another process may remove at any moment. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (!existsSync(folder)) return [];
    throw error;
  }
}

/** When a process started, where the system says so. In a container, a new process often gets a dead one's id. */
function startOf(pid: number): string {
  try {
    const status = readFileSync(`/proc/${pid}/stat`, "utf8");
    return status.slice(status.lastIndexOf(")")).split(" ")[START_TIME_FIELD] ?? "";
  } catch {
    return "";
  }
}

function isAlive(marker: string): boolean {
  const [, pid, start] = /^([1-9]\d*)-(\d*)-\d+\.pid$/.exec(marker) ?? [];
  if (pid === undefined || start !== startOf(Number(pid))) return false;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Marks a folder as attended by this process. Returns the way to withdraw; dying withdraws too. */
export function announce(folder: string): () => void {
  const path = join(folder, `${process.pid}-${startOf(process.pid)}-${++announced}.pid`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(path, "");
  return () => rmSync(path, { force: true });
}

export const isAttended = (folder: string): boolean => namesIn(folder).some(isAlive);

/**
 * Does `work` while no other process attends the folder. A lock that goes stale with time would keep everyone waiting
 * after its holder was killed. Two that announce themselves at once both step back, for different times.
 */
export async function alone<T>(folder: string, work: () => T): Promise<T> {
  for (let attempt = 0; attempt < TURN_ATTEMPTS; attempt++) {
    const withdraw = announce(folder);
    try {
      if (namesIn(folder).filter(isAlive).length === 1) return work();
    } finally {
      withdraw();
    }
    await sleep(Math.random() * LONGEST_PAUSE_MS);
  }
  throw new InputError("Another Sluice process is saving in this workspace, and does not finish. Try again.");
}
