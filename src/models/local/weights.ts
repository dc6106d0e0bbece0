import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { ModelError } from "../failures.ts";
import type { ModelOptions } from "../spec.ts";
import { completeOnce, isComplete } from "./completion.ts";
import { downloadBytes, gigabytes, MODEL_FILE_ENDINGS } from "./hub.ts";
import { serverPython, weightsFolder } from "./paths.ts";
import { runPython } from "./python.ts";

/** A model's files. `hubName` is absent for a folder of the user's own. */
export interface Weights {
  /** The model's name in runs, which are shared: never a path. */
  name: string;
  folder: string;
  hubName?: string;
}

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const POLL_MS = 1000;
const DOWNLOAD = `
import sys
from huggingface_hub import snapshot_download
name, folder, *patterns = sys.argv[1:]
try:
    snapshot_download(name, local_dir=folder, allow_patterns=patterns, ignore_patterns=["*/*"])
except Exception as error:
    sys.exit(str(error))
`;

export function locateWeights(model: string): Weights {
  const folder = resolve(model);
  if (existsSync(join(folder, "config.json"))) return { name: basename(folder), folder };
  if (HUB_NAME.test(model)) return { name: model, folder: weightsFolder(model), hubName: model };
  throw new ModelError(
    `"${model}" is neither a hub name (OWNER/NAME) nor a folder with a config.json. ` +
      "For a model in Ollama or another server, use the openai decider with --base-url.",
  );
}

export const hasWeights = async ({ folder, hubName }: Weights): Promise<boolean> =>
  !hubName || isComplete(folder, hubName);

/** Files come and go while they are counted; one that has gone counts as nothing. */
async function bytesIn(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const files = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => undefined)));
  return files.reduce((total, file) => total + (file?.size ?? 0), 0);
}

/** An interrupted download keeps its finished files. */
export async function fetchWeights(weights: Weights, options: ModelOptions): Promise<void> {
  const { folder, hubName } = weights;
  if (!hubName) return;

  const fill = async (signal: AbortSignal): Promise<void> => {
    const total = await downloadBytes(hubName);
    const report = (bytes: number) =>
      options.onProgress?.({
        message: `Downloading ${hubName}: ${gigabytes(bytes)}${total ? ` of ${gigabytes(total)}` : ""}`,
        fraction: total ? Math.min(1, bytes / total) : undefined,
      });
    report(0);
    const timer = setInterval(() => bytesIn(folder).then(report), POLL_MS);
    const args = ["-c", DOWNLOAD, hubName, folder, ...MODEL_FILE_ENDINGS.map((ending) => `*${ending}`)];
    const failure = `${hubName} could not be downloaded. Check its name and the network (a gated model needs HF_TOKEN), then run again.`;
    const env = { HF_HUB_DISABLE_PROGRESS_BARS: "1", HF_HUB_DISABLE_TELEMETRY: "1" };
    await runPython(serverPython(), args, failure, { signal, env }).finally(() => clearInterval(timer));
    if (!(await readdir(folder)).some((name) => name.endsWith(".safetensors"))) {
      throw new ModelError(`${hubName} has no safetensors weights. Choose a build that has, not a GGUF or ONNX one.`);
    }
  };

  await completeOnce({ folder, contents: hubName, isDone: () => hasWeights(weights), fill }, options);
}
