import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { CallToolResult, Progress, ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";
import { errorResult } from "./protocol.ts";
import type { Caller } from "./questions.ts";

export type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

interface Flight {
  result: Promise<CallToolResult>;
  holds: Caller["holds"];
  ending: AbortController;
  /** Reports to the request that now waits for it. */
  report(progress: Progress): void;
}

type Start = (
  call: Pick<Caller, "holds" | "signal"> & { onprogress(progress: Progress): void },
) => Promise<CallToolResult>;

const TICK_MS = 1000;
/** The official clients give up after a minute. */
const LONGEST_SILENCE_MS = 45_000;
/** Progress must rise with each report, and a wait must leave room for the server's own figures. */
const LEAST_PROGRESS = 1e-6;
const CALL_AGAIN =
  "To keep waiting and get its result, make exactly the same call again. It will not be executed twice.";

/**
 * Keeps a client from timing out while a person decides. One that asked for progress is sent some. Any other is
 * answered in time, and its next identical call takes up the one that is still under way.
 */
export class Waiting {
  readonly #parked = new Map<string, Flight>();

  async for(key: string, extra: Extra, start: Start): Promise<CallToolResult> {
    const flight = this.#parked.get(key) ?? takeOff(start);
    this.#parked.delete(key);
    const progressToken = extra._meta?.progressToken;
    let latest = 0;
    flight.report = (report) => {
      if (progressToken === undefined) return;
      latest = Math.max(report.progress, latest + LEAST_PROGRESS);
      const params = { ...report, progress: latest, progressToken };
      extra.sendNotification({ method: "notifications/progress", params }).catch(() => {});
    };

    const cancel = () => flight.ending.abort(extra.signal.reason);
    if (extra.signal.aborted) cancel();
    extra.signal.addEventListener("abort", cancel);
    const began = Date.now();
    let ticker: NodeJS.Timeout | undefined;
    const parked = new Promise<CallToolResult>((resolve) => {
      ticker = setInterval(() => {
        const [hold] = flight.holds;
        if (!hold) return;
        const message = `Waiting for a person to approve: ${hold.summary}.`;
        flight.report({ progress: 0, message });
        if (progressToken !== undefined || Date.now() - began < LONGEST_SILENCE_MS) return;
        this.#parked.set(key, flight);
        resolve(errorResult(`Not executed yet. ${message} ${CALL_AGAIN}`));
      }, TICK_MS);
    });
    try {
      return await Promise.race([flight.result, parked]);
    } finally {
      clearInterval(ticker);
      extra.signal.removeEventListener("abort", cancel);
    }
  }
}

function takeOff(start: Start): Flight {
  const [holds, ending] = [new Set<never>(), new AbortController()];
  const result = start({ holds, signal: ending.signal, onprogress: (progress) => flight.report(progress) });
  const flight: Flight = { result, holds, ending, report() {} };
  return flight;
}
