import { once } from "node:events";
import type { ModelOptions, Progress } from "../spec.ts";
import { type LocalServer, startLocalServer } from "./server.ts";
import { setUpLocal } from "./setup.ts";
import { locateWeights } from "./weights.ts";

/** Long enough for the next run of a batch to find the model still loaded. */
const LINGER_MS = 5000;

interface Shared {
  started: Promise<LocalServer>;
  users: Set<{ onProgress: ModelOptions["onProgress"] }>;
  end(): void;
  idle?: NodeJS.Timeout;
}

/** A loaded model takes gigabytes, so every decider and reader of this process shares one server for it. */
const servers = new Map<string, Shared>();

function share(model: string): Shared {
  const weights = locateWeights(model);
  const existing = servers.get(weights.folder);
  if (existing) return existing;
  const users: Shared["users"] = new Set();
  const life = new AbortController();
  const onProgress = (progress: Progress) => {
    for (const user of users) user.onProgress?.(progress);
  };
  const options = { onProgress, signal: life.signal };
  const started = setUpLocal(model, options).then(() => startLocalServer(weights, options));
  const end = () => {
    if (life.signal.aborted) return;
    life.abort();
    servers.delete(weights.folder);
    started.then(
      ({ program }) => program.stop(),
      () => {},
    );
  };
  started.then(({ program }) => program.exited).then(end, end);
  const shared = { started, users, end };
  servers.set(weights.folder, shared);
  return shared;
}

async function aborted(signal: AbortSignal | undefined, until: AbortSignal): Promise<never> {
  await once(signal ?? new EventTarget(), "abort", { signal: until });
  throw signal?.reason;
}

export interface Lease {
  baseUrl: string;
  model: string;
  servedAs: string;
  release(): void;
}

/** Sets up and starts the model if need be. Its server stops soon after the last lease ends, or when Sluice does. */
export async function leaseLocalServer(model: string, { onProgress, signal }: ModelOptions): Promise<Lease> {
  signal?.throwIfAborted();
  const shared = share(model);
  const user = { onProgress };
  shared.users.add(user);
  clearTimeout(shared.idle);
  const wasLastToLeave = () => shared.users.delete(user) && shared.users.size === 0;
  const release = () => {
    if (wasLastToLeave()) shared.idle = setTimeout(shared.end, LINGER_MS).unref();
  };
  const waiting = new AbortController();
  try {
    const { baseUrl } = await Promise.race([shared.started, aborted(signal, waiting.signal)]);
    const { name, folder } = locateWeights(model);
    return { baseUrl, model: name, servedAs: folder, release };
  } catch (error) {
    if (wasLastToLeave()) shared.end();
    throw error;
  } finally {
    waiting.abort();
  }
}
