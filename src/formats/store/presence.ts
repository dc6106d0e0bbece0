import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../files.ts";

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

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Marks a folder as attended by this process. Returns the way to withdraw; dying withdraws too. */
export function announce(folder: string): () => void {
  const path = join(folder, `${process.pid}-${++announced}.pid`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(path, "");
  return () => rmSync(path, { force: true });
}

export const isAttended = (folder: string): boolean =>
  namesIn(folder).some((name) => name.endsWith(".pid") && isAlive(Number.parseInt(name, 10)));
