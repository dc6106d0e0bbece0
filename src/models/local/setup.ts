import { messageOf } from "../../core/errors.ts";
import { DEFAULT_LOCAL_MODEL } from "../catalogue.ts";
import { ModelError } from "../failures.ts";
import type { ModelOptions } from "../spec.ts";
import { downloadBytes, gigabytes } from "./hub.ts";
import { installServer, isServerInstalled, SERVER_SIZE } from "./install.ts";
import { cacheFolder } from "./paths.ts";
import { findPython } from "./python.ts";
import { fetchWeights, hasWeights, locateWeights } from "./weights.ts";

export interface LocalStatus {
  model: string;
  /** Nothing is left to download. */
  ready: boolean;
  /** What would be downloaded, how large it is, and where it would go. */
  notice: string;
  /** Why it cannot be set up here, and the fix. */
  problem?: string;
}

/** Downloads nothing and changes nothing. */
export async function localStatus(model = DEFAULT_LOCAL_MODEL): Promise<LocalStatus> {
  const weights = locateWeights(model);
  const missing: string[] = [];
  let problem: string | undefined;
  if (!(await isServerInstalled())) {
    missing.push(`a model server (${SERVER_SIZE})`);
    problem = await findPython().then(() => undefined, messageOf);
  }
  if (!(await hasWeights(weights))) {
    const bytes = await downloadBytes(weights.name);
    missing.push(`${weights.name} (${bytes ? gigabytes(bytes) : "the hub does not give its size"})`);
  }
  const ready = missing.length === 0;
  const notice = ready
    ? `${weights.name} is ready. Nothing needs downloading.`
    : `Sluice will download ${missing.join(" and ")} into ${cacheFolder()}, once.`;
  return { model: weights.name, ready, notice, problem };
}

/** Says what is missing, then installs it. */
export async function setUpLocal(model = DEFAULT_LOCAL_MODEL, options: ModelOptions = {}): Promise<void> {
  const { ready, notice, problem } = await localStatus(model);
  if (ready) return;
  if (problem) throw new ModelError(problem);
  options.onProgress?.({ message: notice });
  await installServer(options);
  await fetchWeights(locateWeights(model), options);
}
