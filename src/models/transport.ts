import { setTimeout as sleep } from "node:timers/promises";
import { asAttempt, noteRetry } from "./attempts.ts";
import type { Endpoint } from "./endpoint.ts";
import { causeOf, isOutOfCredit, type ModelError, refusal, tooSlow, unreachable } from "./failures.ts";
import { proxiedFetch } from "./proxied-fetch.ts";
import { cachedReply } from "./reply-cache.ts";
import type { ModelOptions } from "./spec.ts";

const ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
const TIMEOUT_MS = 240_000;
const RETRIED_STATUSES = [408, 409, 429];
const DROPPED_CONNECTION = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"];
/** Local servers take placeholders such as "ollama", which may well be words of a reply. */
const SHORTEST_SECRET_KEY = 8;

/** `waitMs` is absent when trying again would not help. */
type Attempt = { body: string } | { error: ModelError; waitMs?: number };

function requestedWait(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  return [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find((ms) => ms >= 0);
}

function waitBeforeRetry({ status, headers }: Response, body: string, backoffMs: number): number | undefined {
  const isPassing = RETRIED_STATUSES.includes(status) || status >= 500;
  if (!isPassing || isOutOfCredit(body) || headers.get("x-should-retry") === "false") return undefined;
  const waitMs = requestedWait(headers) ?? backoffMs;
  return waitMs <= LONGEST_WAIT_MS ? waitMs : undefined;
}

function wasDropped(error: unknown): boolean {
  const cause = causeOf(error);
  return cause instanceof Error && "code" in cause && DROPPED_CONNECTION.includes(String(cause.code));
}

/**
 * The `fetch` through which every request to a model goes. It retries what may pass, throws a `ModelError` for the
 * rest, takes the key out of whatever comes back, and follows no redirect, which would carry the key elsewhere.
 */
export function createTransport(endpoint: Endpoint, options: ModelOptions): typeof fetch {
  const { key = "" } = endpoint;
  const { timeoutMs = TIMEOUT_MS, replyCache } = options;
  const withoutKey = (text: string) => (key.length >= SHORTEST_SECRET_KEY ? text.replaceAll(key, "[key]") : text);

  async function attempt(url: string, init: RequestInit, backoffMs: number): Promise<Attempt> {
    const timeout = AbortSignal.timeout(timeoutMs);
    const signal = init.signal ? AbortSignal.any([init.signal, timeout]) : timeout;
    try {
      const response = await proxiedFetch(url, { ...init, signal, redirect: "manual" });
      const body = withoutKey(await response.text());
      if (response.ok) return { body };
      return { error: refusal(endpoint, response.status, body), waitMs: waitBeforeRetry(response, body, backoffMs) };
    } catch (error) {
      init.signal?.throwIfAborted();
      // The local model would be just as slow again, and may still be busy with this request.
      const waitMs = endpoint.provider === "local" ? undefined : 0;
      if (timeout.aborted) return { error: tooSlow(endpoint, timeoutMs), waitMs };
      return { error: unreachable(endpoint, error), waitMs: wasDropped(error) ? backoffMs : undefined };
    }
  }

  async function send(url: string, init: RequestInit): Promise<string> {
    for (let count = 1; ; count++) {
      const result = await asAttempt(endpoint.model, () => attempt(url, init, FIRST_BACKOFF_MS * 2 ** (count - 1)));
      if ("body" in result) return result.body;
      if (result.waitMs === undefined || count === ATTEMPTS) throw result.error;
      noteRetry(result.error);
      options.onProgress?.({
        message: `${endpoint.model} did not answer. Trying again (${count + 1} of ${ATTEMPTS}).`,
      });
      await sleep(result.waitMs, undefined, { signal: init.signal ?? undefined });
    }
  }

  return async (input, init = {}) => {
    const url = String(input);
    // The local server's port differs from run to run.
    const server = endpoint.provider === "local" ? "local" : url;
    const body = await (replyCache
      ? cachedReply(replyCache, [server, init.body], () => send(url, init))
      : send(url, init));
    return new Response(body, { headers: { "content-type": "application/json" } });
  };
}
