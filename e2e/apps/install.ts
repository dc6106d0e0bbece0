import type { SpawnOptions } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import envPaths from "env-paths";
import lockfile from "proper-lockfile";
import which from "which";
import { start } from "../support/cli.ts";

const HOME = join(envPaths("sluice", { suffix: "" }).cache, "apps");
const LOCK = { realpath: false, stale: 60_000, retries: { retries: 900, factor: 1, minTimeout: 1000 } };

/** The name holds the version, so that a new version is installed beside the old. */
export const installed = (name: string, ...path: string[]): string => join(HOME, name, ...path);

/** Runs a program to its end, and returns what it printed. */
export async function output(command: string, args: string[], options?: SpawnOptions): Promise<string> {
  if (!(await which(command, { nothrow: true }))) throw new Error(`The suite needs ${command}, which is not on PATH.`);
  const { status, stdout, stderr } = await start(command, args, options).finished;
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stderr}${stdout}`);
  return stdout;
}

/** Fills a folder of the cache, unless that was done before. An install that was cut short starts again. */
export async function installOnce(name: string, fill: (folder: string) => Promise<unknown>): Promise<void> {
  const [folder, done] = [installed(name), installed(name, ".complete")];
  await mkdir(HOME, { recursive: true });
  const unlock = await lockfile.lock(folder, LOCK);
  try {
    if (existsSync(done)) return;
    console.error(`Installing ${name} in ${folder}`);
    await rm(folder, { recursive: true, force: true });
    await fill(folder);
    await writeFile(done, "");
  } finally {
    await unlock();
  }
}

export const fromCondaForge = (name: string, spec: string): Promise<void> =>
  installOnce(name, (folder) => output("micromamba", ["create", "-q", "-y", "-p", folder, "-c", "conda-forge", spec]));
