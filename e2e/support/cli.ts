import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = fileURLToPath(new URL("../../bin/sluice.js", import.meta.url));

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Started {
  child: ChildProcess;
  finished: Promise<Finished>;
  /** The first match of a pattern in what the process has printed or will print. Rejects if it exits first. */
  printed(pattern: RegExp, stream?: "stdout" | "stderr"): Promise<string>;
}

export function start(command: string, args: string[], options: SpawnOptions = {}): Started {
  const child = spawn(command, args, { cwd: ROOT, ...options, env: { ...process.env, NO_COLOR: "1", ...options.env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.setEncoding("utf8").on("data", (text: string) => {
      output[stream] += text;
    });
  }
  const finished = once(child, "close").then(([status]) => ({ status, ...output }));
  const printed: Started["printed"] = (pattern, stream = "stdout") =>
    new Promise((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(output[stream]);
        if (match) resolve(match[0]);
      };
      look();
      child[stream]?.on("data", look);
      finished.then(({ stderr }) => reject(new Error(`It exited without printing ${pattern}:\n${stderr}`)), reject);
    });
  return { child, finished, printed };
}

/** Starts the built command line, in the checkout unless `cwd` says otherwise. Give it a temporary `--workspace`. */
export const startSluice = (args: string[], options?: SpawnOptions): Started =>
  start(process.execPath, [BIN, ...args], options);

export const sluice = (args: string[], options?: SpawnOptions): Promise<Finished> =>
  startSluice(args, options).finished;

export const jsonLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
