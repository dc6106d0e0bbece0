import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ModelError } from "../failures.ts";
import type { ModelOptions } from "../spec.ts";
import { serverFolder, serverPython } from "./paths.ts";
import { type Supervised, supervise } from "./supervisor.ts";
import type { Weights } from "./weights.ts";

const HOST = "127.0.0.1";
const POLL_MS = 500;
const START_TIMEOUT_MS = 10 * 60_000;

/** SmolVLM cuts an image into 13 tiles by default, which makes a step on a CPU many times slower and no better. */
const TILING_MODELS = /"model_type"\s*:\s*"(idefics3|smolvlm)"/;
const WITHOUT_TILES = ["--chat-template-kwargs", JSON.stringify({ processor_kwargs: { do_image_splitting: false } })];

/** Threads that spin while they wait take the CPU from the browser and the OCR. */
const ENVIRONMENT = { HF_HUB_OFFLINE: "1", OMP_WAIT_POLICY: "PASSIVE" };

export interface LocalServer {
  baseUrl: string;
  program: Supervised;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const address = probe.address();
  await once(probe.close(), "close");
  if (!address || typeof address === "string") throw new ModelError("No port is free for the local model.");
  return address.port;
}

async function untilHealthy(origin: string, program: Supervised, name: string, signal?: AbortSignal): Promise<void> {
  let hasExited = false;
  void program.exited.then(() => (hasExited = true));
  for (const deadline = Date.now() + START_TIMEOUT_MS; !hasExited && Date.now() < deadline; ) {
    const health = await fetch(`${origin}/health`, { signal }).catch(() => undefined);
    if (health?.ok) return;
    await sleep(POLL_MS, undefined, { signal });
  }
  throw new ModelError(
    `${name} did not start. Check that it is a vision model and fits in memory. ` +
      `To install the server afresh, delete ${serverFolder()}.\n${program.lastWords()}`,
  );
}

export async function startLocalServer({ name, folder }: Weights, options: ModelOptions): Promise<LocalServer> {
  options.onProgress?.({ message: `Starting ${name}` });
  const config = await readFile(join(folder, "config.json"), "utf8").catch(() => "");
  const port = await freePort();
  const serve = ["-m", "transformers.cli.transformers", "serve", folder, `--host=${HOST}`, `--port=${port}`];
  const args = [...serve, "--dtype=float32", "--device=cpu", ...(TILING_MODELS.test(config) ? WITHOUT_TILES : [])];
  const program = supervise(serverPython(), args, { env: ENVIRONMENT });
  const origin = `http://${HOST}:${port}`;
  try {
    await untilHealthy(origin, program, name, options.signal);
  } catch (error) {
    program.stop();
    throw error;
  }
  program.unref();
  return { baseUrl: `${origin}/v1`, program };
}
