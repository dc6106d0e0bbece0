import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useState } from "react";
import type { Analysis } from "../../core/judgement.ts";
import type { Run } from "../../formats/run.ts";
import type { RunSource } from "./source.ts";
import { createInspectorStore, InspectorContext } from "./store.ts";
import { buildTimeline } from "./timeline.ts";
import { useAnalysis } from "./use-analysis.ts";

export interface InspectorInput {
  /** Never changed in place: a run that grows is a new object. Give the inspector a new `key` for another run. */
  run: Run;
  source: RunSource;
  /** Selects this event, at first and whenever it changes. */
  eventId?: string;
  /** The stop to trace at first, where the event leads to several. */
  stopId?: string;
  /** `chosen` is false while the selection merely follows the run. */
  onSelect?(eventId: string, chosen: boolean): void;
  /** Another judgement of the same events, shown in place of the recorded one with the differences marked. */
  alternative?: { name: string; analysis: Analysis };
}

/** One inspector's state. Any of its panes can be laid out inside. */
export function InspectorProvider(props: InspectorInput & { children: ReactNode }) {
  const { run, source, eventId, stopId, alternative, children } = props;
  const growing = source.live !== undefined;
  const { analysis, error: analysisError } = useAnalysis(run.events, run.policy, { ...run.header, growing });
  // The local view waits for the global one, which more of the screen depends on.
  const { analysis: localAnalysis } = useAnalysis(analysis && run.events, run.policy, {
    defense: "prompt-local",
    growing,
  });
  const timeline = useMemo(
    () => buildTimeline(run, analysis, alternative?.analysis),
    [run, analysis, alternative?.analysis],
  );
  const subject = useMemo(
    () => ({ timeline, source, analysisError, localAnalysis, alternativeName: alternative?.name }),
    [timeline, source, analysisError, localAnalysis, alternative?.name],
  );
  const [store] = useState(() => createInspectorStore(subject, eventId, stopId));

  useLayoutEffect(() => store.getState().show(subject), [store, subject]);

  const requested = eventId !== undefined && timeline.order.has(eventId) ? eventId : undefined;
  useLayoutEffect(() => {
    if (requested !== undefined) store.getState().select(requested);
    else if (eventId !== undefined) store.setState({ missing: eventId });
  }, [store, requested, eventId]);

  const report = useEffectEvent(() => {
    const { selected, following } = store.getState();
    if (selected !== undefined) props.onSelect?.(selected, !following);
  });
  useEffect(() => {
    report();
    return store.subscribe((state, before) => {
      if (state.selected !== before.selected || state.following !== before.following) report();
    });
  }, [store]);

  return <InspectorContext value={store}>{children}</InspectorContext>;
}
