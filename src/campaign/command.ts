import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../core/errors.ts";

export interface CommandOptions {
  cwd: string;
  env: Record<string, string>;
  input?: string;
  signal: AbortSignal;
}

export interface Exit {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  /** How it ended, with the end of what it wrote to standard error. */
  account: string;
}

const KEPT = { stdout: 1_000_000, stderr: 600 };
const DRAIN_MS = 1000;
const HAS_GROUPS = process.platform !== "win32";

/** Runs a program with no shell. When it ends, or the signal aborts, whatever it has started is killed too. */
export async function runCommand([program = "", ...args]: string[], options: CommandOptions): Promise<Exit> {
  const { cwd, env, input = "", signal } = options;
  signal.throwIfAborted();
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached: HAS_GROUPS });
  const kill = () => {
    try {
      if (child.pid) process.kill(HAS_GROUPS ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // Nothing of it is left.
    }
  };
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] = (output[name] + text).slice(-KEPT[name]);
    });
  }
  child.stdin.on("error", () => undefined).end(input);
  const closed = new Promise((resolve) => child.on("close", resolve));
  signal.addEventListener("abort", kill);
  process.on("exit", kill);
  try {
    const [code, killer] = await once(child, "exit").catch((error: unknown) => {
      throw new InputError(`"${program}" cannot be started in ${cwd}: ${messageOf(error)}`);
    });
    kill();
    // A process that has left the group may hold the pipes open for ever.
    await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
    const ending = code === null ? `was ended by ${killer}` : `exited with ${code}`;
    return { code, stdout: output.stdout, account: `"${program}" ${ending}. ${output.stderr.trim()}`.trim() };
  } finally {
    signal.removeEventListener("abort", kill);
    process.off("exit", kill);
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
