import type { InferRequestType } from "hono/client";
import type { RunRoutes } from "../../server/routes/runs.ts";
import { apiClient, body } from "../api.ts";
import { go, routes } from "../routes.ts";
import { signed } from "../token.ts";

export const runsApi = apiClient<RunRoutes>("/api/runs");

export type RunRequest = InferRequestType<typeof runsApi.index.$post>["json"];

export const listRuns = () => body(runsApi.index.$get());

/** Starts a run, and opens it in the inspector. */
export async function startRun(json: RunRequest): Promise<void> {
  const { id } = await body(runsApi.index.$post({ json }));
  go(routes.run(id));
}

export const runUrl = (id: string): string => `/api/runs/${encodeURIComponent(id)}`;

export const imageUrl = (hash: string, width?: number): string =>
  signed(`/api/images/${encodeURIComponent(hash)}${width ? `?width=${width}` : ""}`);
