import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { ModelOptions } from "../spec.ts";
import { completeOnce, isComplete } from "./completion.ts";
import { serverFolder, serverPython } from "./paths.ts";
import { findPython, runPython } from "./python.ts";

const REQUIREMENTS = ["torch==2.13.0", "transformers[serving]==5.27.1", "pillow"];
const CONTENTS = REQUIREMENTS.join("\n");

/** pip cannot tell the size in advance. */
export const SERVER_SIZE =
  process.platform === "linux" ? "about 0.3 GB, or 3 GB if pip takes PyTorch's CUDA build" : "about 0.3 GB";

/** The environment's Python is a link, which an upgrade of the system's Python can break. */
export const isServerInstalled = async (): Promise<boolean> =>
  existsSync(serverPython()) && (await isComplete(serverFolder(), CONTENTS));

export function installServer(options: ModelOptions): Promise<void> {
  const folder = serverFolder();
  const report = (detail: string) => options.onProgress?.({ message: `Installing the model server: ${detail}` });
  const onLine = (line: string) => {
    const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
    if (name) report(`fetching ${name}`);
    else if (line.startsWith("Installing collected")) report("unpacking");
  };

  async function fill(signal: AbortSignal): Promise<void> {
    const python = await findPython();
    const failure = `The model server could not be installed in ${folder}. The lines below say why. The usual causes are no network, a full disk, or a Python for which PyTorch has no build.`;
    report("preparing Python");
    await rm(folder, { recursive: true, force: true });
    await runPython(python, ["-m", "venv", folder], failure, { signal });
    const pip = ["-m", "pip", "install", "--no-compile", "--no-input", "--progress-bar=off", ...REQUIREMENTS];
    await runPython(serverPython(), pip, failure, { signal, onLine });
  }

  return completeOnce({ folder, contents: CONTENTS, isDone: isServerInstalled, fill }, options);
}
