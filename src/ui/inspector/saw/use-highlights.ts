import { useMemo } from "react";
import { useInspector } from "../store.ts";
import { type Highlight, highlightsOf } from "./highlights.ts";

export function useHighlights(eventId: string): Highlight[] {
  const timeline = useInspector((state) => state.timeline);
  const traced = useInspector((state) => state.traced);
  return useMemo(() => highlightsOf(timeline, eventId, traced), [timeline, eventId, traced]);
}
