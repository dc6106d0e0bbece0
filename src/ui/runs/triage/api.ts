import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useSyncExternalStore } from "react";
import { Filter, hasCause } from "../../../review/triage.ts";
import type { TriageRoutes } from "../../../server/routes/triage.ts";
import { apiClient, body } from "../../api.ts";
import { queryClient } from "../../queries.ts";
import { onHashChange, queryOf } from "../../routes.ts";

export const triageApi = apiClient<TriageRoutes>("/api/triage");

/** Runs also arrive from the command line and from gated agents. */
const REFRESH_MS = 2000;
/** Coming back from a run finds the list at once, where it was left. */
const KEPT_MS = 10 * 60_000;

/** The filter in the address: of the Runs screen, or of a run that was opened from one of its groups. */
export function useFilter(): Filter {
  const query = useSyncExternalStore(onHashChange, () => JSON.stringify(queryOf(location.hash)));
  return useMemo(() => Filter.parse(JSON.parse(query)), [query]);
}

export const useTriage = (filter: Filter, shown: number) =>
  useQuery({
    queryKey: ["triage", filter, shown],
    queryFn: () => body(triageApi.index.$get({ query: { ...filter, shown: String(shown) } })),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
    gcTime: KEPT_MS,
  });
export type Triage = NonNullable<ReturnType<typeof useTriage>["data"]>;

export const refreshTriage = () => queryClient.invalidateQueries({ queryKey: ["triage"] });

/** Every stop in the group. They are not read again while someone steps through, or marking one would shift the rest. */
export const useGroupStops = (filter: Filter) =>
  useQuery({
    queryKey: ["group", filter],
    queryFn: () => body(triageApi.stops.$get({ query: filter })),
    enabled: hasCause(filter),
    staleTime: Infinity,
  }).data;
