import { Hono } from "hono";
import { judgementsOf } from "../../formats/run.ts";
import { waitingHolds } from "../../formats/store/holds.ts";
import { isRunId, layoutOf } from "../../formats/store/layout.ts";
import { namesIn } from "../../formats/store/presence.ts";
import type { ServerContext } from "../context.ts";

/** The held actions that wait for an answer now, in any run of any process. */
export function holdRoutes({ workspace: { dir, runs } }: ServerContext) {
  function holdsOf(id: string) {
    const waiting = runs.isLive(id) ? waitingHolds(dir, id) : [];
    if (waiting.length === 0) return [];
    const run = runs.read(id);
    return judgementsOf(run)
      .filter((judgement) => waiting.includes(judgement.id))
      .map((judgement) => ({ run: id, title: run.header.title, judgement }));
  }
  return new Hono().get("/", (c) => c.json(namesIn(layoutOf(dir).liveRuns).filter(isRunId).flatMap(holdsOf)));
}
export type HoldRoutes = ReturnType<typeof holdRoutes>;
