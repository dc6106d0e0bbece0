import { AsyncLocalStorage } from "node:async_hooks";

/** One request to a model, while it waits for the answer. */
export interface Attempt {
  model: string;
  /** In milliseconds since the epoch. */
  since: number;
}

export interface Watcher {
  started?(attempt: Attempt): void;
  ended?(attempt: Attempt): void;
  /** An attempt failed and another will follow, so its error reaches no caller. */
  retried?(error: Error): void;
}

const watchers = new AsyncLocalStorage<readonly Watcher[]>();

/** Tells `watcher` of every request that `work` makes to any model, through however many layers of an SDK. */
export const watchingModels = <T>(watcher: Watcher, work: () => T): T =>
  watchers.run([...(watchers.getStore() ?? []), watcher], work);

export function noteRetry(error: Error): void {
  for (const watcher of watchers.getStore() ?? []) watcher.retried?.(error);
}

export async function asAttempt<T>(model: string, request: () => Promise<T>): Promise<T> {
  const attempt = { model, since: Date.now() };
  const watching = watchers.getStore() ?? [];
  for (const watcher of watching) watcher.started?.(attempt);
  try {
    return await request();
  } finally {
    for (const watcher of watching) watcher.ended?.(attempt);
  }
}
