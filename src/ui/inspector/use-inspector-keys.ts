import { type Shortcut, useShortcuts } from "../kit/keys.ts";
import { type InspectorState, useInspectorStore } from "./store.ts";

const selectIfAny = (state: InspectorState, id: string | undefined) => id !== undefined && state.select(id);

const KEYS: (Omit<Shortcut, "run"> & { run(state: InspectorState): void })[] = [
  { keys: ["ArrowRight", "ArrowDown"], does: "Next step", run: (state) => state.move(1) },
  { keys: ["ArrowLeft", "ArrowUp"], does: "Previous step", run: (state) => state.move(-1) },
  { keys: ["Home"], does: "First step", run: (state) => selectIfAny(state, state.timeline.steps[0]?.event.id) },
  { keys: ["End"], does: "Last step", run: (state) => selectIfAny(state, state.timeline.steps.at(-1)?.event.id) },
  { keys: ["n"], does: "Next stopped step", run: (state) => state.move(1, "stops") },
  { keys: ["p"], does: "Previous stopped step", run: (state) => state.move(-1, "stops") },
  {
    keys: ["s"],
    does: "Go to the source of the stop",
    run: (state) => selectIfAny(state, state.traced?.judgement?.source?.event),
  },
  { keys: [" "], does: "Play or pause", run: (state) => state.setPlaying(!state.playing) },
  { keys: ["o"], does: "Show or hide the text boxes", run: (state) => state.toggleLayer("text") },
  { keys: ["t"], does: "Show or hide tainted regions", run: (state) => state.toggleLayer("taints") },
];

export function useInspectorKeys(enabled: boolean): void {
  const store = useInspectorStore();
  const shortcuts = KEYS.map((key) => ({ ...key, run: () => key.run(store.getState()) }));
  useShortcuts("Inspector", shortcuts, enabled);
}
