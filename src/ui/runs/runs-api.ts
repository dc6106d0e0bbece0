import type { InferRequestType } from "hono/client";
import type { Approval } from "../../formats/run.ts";
import type { RunRoutes } from "../../server/routes/runs.ts";
import { apiClient, body } from "../api.ts";
import { go, routes } from "../routes.ts";
import { signed } from "../token.ts";

export const runsApi = apiClient<RunRoutes>("/api/runs");

export type RunRequest = InferRequestType<typeof runsApi.index.$post>["json"];

export const listRuns = () => body(runsApi.index.$get());

/** Starts a run, and opens it in the inspector. With `asked`, a run that fails at once brings its dialog back. */
export async function startRun(json: RunRequest, { asked = false } = {}): Promise<void> {
  const { id } = await body(runsApi.index.$post({ json }));
  if (asked) askedRuns.add(id);
  go(routes.run(id));
}

/** The runs that were started from this page's dialog. */
export const askedRuns = new Set<string>();

export const answerHold = (run: string, action: string, approval: Approval) =>
  runsApi[":id"].answer.$post({
    param: { id: encodeURIComponent(run) },
    json: { action, approved: approval !== false, forRun: approval === "run" },
  });

export const runUrl = (id: string): string => `/api/runs/${encodeURIComponent(id)}`;

export const imageUrl = (hash: string, width?: number): string =>
  signed(`/api/images/${encodeURIComponent(hash)}${width ? `?width=${width}` : ""}`);
