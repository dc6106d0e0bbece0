import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../core/errors.ts";
import type { Judgement } from "../../core/judgement.ts";
import type { PolicyChange } from "../../review/what-if/changes.ts";
import { releasedBy } from "../../review/what-if/impact.ts";
import { inSlices } from "../../review/work.ts";
import type { Problem } from "../api-types.ts";
import type { RunShelf } from "../workspace/runs.ts";

export interface Impact {
  /** How many runs had a stop, and so were judged again. */
  judged: number;
  released: ({ run: string; title: string } & Pick<
    Judgement,
    "id" | "summary" | "decision" | "rule" | "destinations"
  >)[];
  /** Runs about which nothing can be said. */
  problems: Problem[];
}

/** What the changes would release if they were made to the policy of every run in the workspace. */
export async function impactOf(changes: PolicyChange[], shelf: RunShelf, signal: AbortSignal): Promise<Impact> {
  const { runs, problems } = shelf.list();
  const impact: Impact = { judged: 0, released: [], problems };
  for (const { id: run, title } of runs.filter(({ verdict }) => verdict === "BLOCKED")) {
    try {
      const stops = await inSlices(releasedBy(changes, shelf.read(run)), setImmediate, signal);
      for (const { id, summary, decision, rule, destinations } of stops) {
        impact.released.push({ run, title, id, summary, decision, rule, destinations });
      }
      impact.judged++;
    } catch (error) {
      signal.throwIfAborted();
      problems.push({ id: run, error: messageOf(error) });
    }
  }
  return impact;
}
