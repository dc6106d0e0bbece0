import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { ModelError } from "../failures.ts";
import { type SuperviseOptions, supervise } from "./supervisor.ts";

/** `py` is the launcher of Windows, where Python itself is seldom on PATH. */
const COMMANDS = ["python3", "python", "py", "python3.13", "python3.12", "python3.11", "python3.10"];
const PROBE =
  "import sys, platform, venv, ensurepip; print(sys.platform, platform.machine()); sys.exit(sys.version_info < (3, 10))";
const INTEL_MAC = "darwin x86_64";

/** The system and processor that a Python was built for, or `undefined` if it is missing, too old or has no `venv`. */
const platformOf = (command: string): Promise<string | undefined> =>
  promisify(execFile)(command, ["-I", "-c", PROBE]).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );

export async function findPython(): Promise<string> {
  const chosen = process.env.SLUICE_PYTHON;
  let isIntelMac = false;
  for (const command of chosen ? [chosen] : COMMANDS) {
    const platform = await platformOf(command);
    if (platform === INTEL_MAC) isIntelMac = true;
    else if (platform !== undefined) return command;
  }
  if (isIntelMac) {
    throw new ModelError(
      "The local model needs PyTorch, which has no current build for Intel Macs. Serve a vision model with Ollama or " +
        "llama.cpp, and use --decider openai. On Apple silicon, set SLUICE_PYTHON to a Python that is built for it.",
    );
  }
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
