import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect } from "react";
import type { Filter } from "../../../review/triage.ts";
import { useInspector, useInspectorStore } from "../../inspector/store.ts";
import { IconButton } from "../../kit/Button.tsx";
import { useShortcuts } from "../../kit/keys.ts";
import { go, queryOf, routes } from "../../routes.ts";

export const NEXT_KEYS = ["]", "N"];
const PREVIOUS_KEYS = ["[", "P"];

interface GroupStepperProps {
  filter: Filter;
  stops: { run: string; event: string }[];
}

/** Walks from stop to stop of the group that a run was opened from, and leads back to it. */
export function GroupStepper({ filter, stops }: GroupStepperProps) {
  const store = useInspectorStore();
  const here = useInspector(({ timeline, selected }) => {
    const { id } = timeline.run.header;
    const exact = stops.findIndex(({ run, event }) => run === id && event === selected);
    return exact === -1 ? stops.findIndex(({ run }) => run === id) : exact;
  });
  useEffect(() => {
    const { panel } = queryOf(location.hash);
    if (panel) store.getState().openPanel(panel);
  }, [store]);

  function move(by: 1 | -1) {
    const stop = stops[here + by];
    // Back leads to the group, however many runs were seen.
    if (stop) go(routes.run(stop.run, stop.event, { ...filter, panel: store.getState().panel }), { replace: true });
  }
  useShortcuts("Group", [
    { keys: NEXT_KEYS, does: "Next stop in the group", run: () => move(1) },
    { keys: PREVIOUS_KEYS, does: "Previous stop in the group", run: () => move(-1) },
    { keys: ["g"], does: "Back to the group", run: () => go(routes.runs(filter)) },
  ]);
  return (
    <nav aria-label="Group" className="flex items-center rounded-md border">
      <IconButton
        size="sm"
        icon={ChevronLeft}
        label="Previous in the group: ["
        disabled={here < 1}
        onClick={() => move(-1)}
      />
      <a href={routes.runs(filter)} title="Back to the group: g" className="link px-1 text-xs tabular-nums">
        {here === -1 ? "Back to the group" : `${here + 1} of ${stops.length}`}
      </a>
      <IconButton
        size="sm"
        icon={ChevronRight}
        label="Next in the group: ]"
        disabled={here + 1 >= stops.length}
        onClick={() => move(1)}
      />
    </nav>
  );
}
