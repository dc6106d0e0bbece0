import { spawn } from "node:child_process";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { REMOTE_PROVIDERS } from "../endpoint.ts";

/**
 * Runs Python with the arguments given, and ends it and all its children when standard input closes. The system
 * closes that pipe however Sluice ends, which no signal handler could promise.
 */
const SUPERVISOR = `
import os, signal, subprocess, sys, threading

def end_with_parent():
    os.read(0, 1)
    if os.name == "nt":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(os.getpid())])
    os.killpg(0, signal.SIGKILL)

child = subprocess.Popen([sys.executable, *sys.argv[1:]], stdin=subprocess.DEVNULL)
threading.Thread(target=end_with_parent, daemon=True).start()
os._exit(child.wait() & 255)
`;

const KEPT_LINES = 6;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

export interface Supervised {
  /** Resolves to whether the program succeeded. */
  exited: Promise<boolean>;
  /** The end of its output, for an error message. */
  lastWords(): string;
  stop(): void;
  /** Lets Sluice exit while the program still runs, which ends it. */
  unref(): void;
}

export interface SuperviseOptions {
  env?: Record<string, string>;
  onLine?: (line: string) => void;
  signal?: AbortSignal;
}

function environmentWithoutKeys(extra: SuperviseOptions["env"]): NodeJS.ProcessEnv {
  const environment: NodeJS.ProcessEnv = { ...process.env, ...extra };
  for (const { keyVariable } of Object.values(REMOTE_PROVIDERS)) delete environment[keyVariable];
  return environment;
}

function endGroup(pid: number | undefined): void {
  try {
    if (pid && HAS_PROCESS_GROUPS) process.kill(-pid, "SIGKILL");
  } catch {
    // Nothing was left in the group.
  }
}

/** `-I` keeps Python from importing files that happen to lie in the user's working folder. */
export function supervise(python: string, args: string[], { env, onLine, signal }: SuperviseOptions = {}): Supervised {
  signal?.throwIfAborted();
  const child = spawn(python, ["-I", "-c", SUPERVISOR, "-I", "-u", ...args], {
    env: environmentWithoutKeys(env),
    detached: HAS_PROCESS_GROUPS,
    windowsHide: true,
  });
  let lines: string[] = [];
  const hear = (output: string) => {
    const line = output.replace(/\p{Cc}/gu, " ").trim();
    if (!line) return;
    lines = [...lines, line].slice(-KEPT_LINES);
    onLine?.(line);
  };
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", hear);
  const stop = () => child.stdin.destroy();
  signal?.addEventListener("abort", stop);
  child.on("error", (error) => hear(error.message));
  child.on("exit", () => endGroup(child.pid));
  return {
    exited: new Promise((resolve) => {
      child.on("close", (status) => {
        signal?.removeEventListener("abort", stop);
        resolve(status === 0);
      });
    }),
    lastWords: () => lines.join("\n"),
    stop,
    unref() {
      child.unref();
      for (const pipe of child.stdio) if (pipe instanceof Socket) pipe.unref();
    },
  };
}
