import { useCallback } from "react";
import type { Run } from "../../../formats/run.ts";
import { parseRun } from "../../../formats/run-file.ts";
import { ApiError, request } from "../../api.ts";
import { useAsync } from "../../kit/use-async.ts";
import { runUrl } from "../../runs/runs-api.ts";

async function fetchRun(id: string): Promise<Run[]> {
  try {
    return [parseRun(await (await request(runUrl(id))).text())];
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return [];
    throw error;
  }
}

export const fetchRuns = async (ids: string[]): Promise<Run[]> => (await Promise.all(ids.map(fetchRun))).flat();

/** The runs with these ids, less those that were deleted. */
export function useRuns(ids: string[]) {
  const key = ids.toSorted().join("/");
  return useAsync(useCallback(() => fetchRuns(key.split("/").filter(Boolean)), [key]));
}
