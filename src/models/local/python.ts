import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { ModelError } from "../failures.ts";
import { type SuperviseOptions, supervise } from "./supervisor.ts";

const COMMANDS = ["python3", "python", "python3.13", "python3.12", "python3.11", "python3.10"];
const SUITABLE = "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 10))";

const isSuitable = (command: string): Promise<boolean> =>
  promisify(execFile)(command, ["-I", "-c", SUITABLE]).then(
    () => true,
    () => false,
  );

export async function findPython(): Promise<string> {
  const chosen = process.env.SLUICE_PYTHON;
  for (const command of chosen ? [chosen] : COMMANDS) if (await isSuitable(command)) return command;
  const missing = chosen ? `SLUICE_PYTHON (${chosen}) is not one` : "none was found";
  throw new ModelError(
    `The local model needs Python 3.10 or newer with its venv module, and ${missing}. Install it from python.org ` +
      "(on Debian or Ubuntu: apt install python3 python3-venv), or set SLUICE_PYTHON to its path. " +
      "The other deciders work without it.",
  );
}

/** Runs one step of the set-up to its end. `failure` says what went wrong, and what to do about it. */
export async function runPython(
  python: string,
  args: string[],
  failure: string,
  options: SuperviseOptions,
): Promise<void> {
  const program = supervise(python, args, options);
  const succeeded = await program.exited;
  options.signal?.throwIfAborted();
  if (!succeeded) throw new ModelError(`${failure}\n${program.lastWords()}`);
}
