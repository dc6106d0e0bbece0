import { useEffect, useMemo } from "react";
import { type StoreApi, useStore } from "zustand";
import { eventsUnder } from "../../../formats/logged-warrants.ts";
import type { Run } from "../../../formats/run.ts";
import type { Case } from "../../../review/what-if/release.ts";
import { strikeOut } from "../../../review/what-if/strike.ts";
import { withWarrants } from "../../../review/what-if/warrants.ts";
import { judging } from "../../../review/work.ts";
import type { InspectorInput } from "../../inspector/InspectorProvider.tsx";
import { useInspectorStore } from "../../inspector/store.ts";
import { type Questions, useQuestionsStore, type Variation } from "../questions-store.ts";
import { useWork } from "../use-work.ts";

export function caseOf(run: Run, variation: Variation = {}): Case {
  const { header } = run;
  const policy = variation.policy ?? run.policy;
  const passages = variation.strikes?.flatMap((strike) => strike.passages) ?? [];
  return {
    events: strikeOut(withWarrants(eventsUnder(run, policy), variation.warrants), passages),
    policy,
    defense: variation.defense ?? header.defense,
    deferred: header.deferred,
  };
}

/** The run as judged under the variation. Nothing is computed while there is none. */
export function useAlternative(store: StoreApi<Questions>, run: Run): InspectorInput["alternative"] {
  const variation = useStore(store, (state) => state.variation);
  const judge = useMemo(
    () =>
      variation &&
      function* () {
        const { events, policy, ...options } = caseOf(run, variation);
        return { name: "What if", analysis: (yield* judging(events, policy, options)).analysis() };
      },
    [run, variation],
  );
  const { data, error, pending } = useWork(judge);
  useEffect(() => store.setState({ judging: { pending, error } }), [store, pending, error]);
  return data;
}

export function useVary(): (change: Variation) => void {
  const questions = useQuestionsStore();
  const inspector = useInspectorStore();
  return (change) => {
    // Unless it is chosen, the selection would leave a step as soon as that is no longer a stop.
    const { selected, select } = inspector.getState();
    if (selected !== undefined) select(selected);
    const variation = { ...questions.getState().variation, ...change };
    const differs = variation.policy || variation.defense || variation.strikes?.length || variation.warrants?.size;
    questions.setState({ variation: differs ? variation : undefined });
  };
}
