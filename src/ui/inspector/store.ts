import { createContext, use } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import type { Analysis } from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { defaultSelection, nearestStop, neighbour, tracedStop } from "./selection.ts";
import type { RunSource } from "./source.ts";
import { eventOf, type Step, type Timeline } from "./timeline.ts";

export interface Subject {
  timeline: Timeline;
  source: RunSource;
  /** Why taints could not be derived. The recorded decisions are shown all the same. */
  analysisError?: string;
  /** The run as judged with no view beyond the request and one action. */
  localAnalysis?: Analysis;
  /** The name of the alternative analysis, while one is shown. */
  alternativeName?: string;
}

export type Layer = "text" | "taints";

export interface InspectorState extends Subject {
  /** The id of the selected event. */
  selected?: string;
  /** Nobody has chosen a step, so the selection moves with the run. */
  following: boolean;
  /** The stop that the selected event leads to. */
  traced?: Step;
  /** The stop whose path is lit: the traced one, or else the nearest, so that the path never goes dark. */
  lit?: Step;
  /** An event that a link asked for, and that the run does not have. */
  missing?: string;
  playing: boolean;
  layers: Record<Layer, boolean>;
  /** The open side panel. */
  panel: string;
  show(subject: Subject): void;
  select(id: string): void;
  follow(): void;
  /** Selects the next or previous step, or stop. False if there is none. */
  move(direction: 1 | -1, among?: "steps" | "stops"): boolean;
  setPlaying(playing: boolean): void;
  toggleLayer(layer: Layer): void;
  openPanel(panel: string): void;
}

function standOn(timeline: Timeline, selected: string | undefined, previous?: Step) {
  const traced = tracedStop(timeline, selected, previous);
  return { selected, traced, lit: traced ?? nearestStop(timeline, selected, previous) };
}

export function createInspectorStore(initial: Subject, eventId?: string, stopId = ""): StoreApi<InspectorState> {
  const stop = initial.timeline.stepOf.get(stopId);
  const chosen = eventOf(initial.timeline, eventId)?.id;
  return createStore<InspectorState>((set, get) => ({
    ...initial,
    ...standOn(initial.timeline, chosen ?? defaultSelection(initial.timeline, initial.source.live), stop),
    following: chosen === undefined,
    playing: false,
    layers: { text: false, taints: true },
    panel: "verdict",

    show(subject) {
      const { following, selected, lit } = get();
      const kept = following ? undefined : eventOf(subject.timeline, selected)?.id;
      const id = kept ?? defaultSelection(subject.timeline, subject.source.live);
      set({ ...subject, ...standOn(subject.timeline, id, lit) });
    },
    select(id) {
      const { timeline, lit } = get();
      if (timeline.order.has(id)) set({ ...standOn(timeline, id, lit), following: false, missing: undefined });
    },
    follow() {
      const { timeline, source } = get();
      set({ ...standOn(timeline, defaultSelection(timeline, source.live)), following: true, playing: false });
    },
    move(direction, among = "steps") {
      const { timeline, selected, select } = get();
      const step = neighbour(timeline, timeline[among], selected, direction);
      if (step) select(step.event.id);
      return step !== undefined;
    },
    setPlaying(playing) {
      const { timeline, selected, select } = get();
      const [first] = timeline.steps;
      const atEnd = !neighbour(timeline, timeline.steps, selected, 1);
      if (playing && atEnd && first) select(first.event.id);
      set({ playing });
    },
    toggleLayer: (layer) => set(({ layers }) => ({ layers: { ...layers, [layer]: !layers[layer] } })),
    openPanel: (panel) => set({ panel }),
  }));
}

export const InspectorContext = createContext<StoreApi<InspectorState> | undefined>(undefined);

export function useInspectorStore(): StoreApi<InspectorState> {
  const store = use(InspectorContext);
  if (!store) throw new Error("Render this component inside <Inspector> or <InspectorProvider>.");
  return store;
}

/** Reads the nearest inspector's state. Panels and toolbar items may use it too. */
export const useInspector = <T>(selector: (state: InspectorState) => T): T => useStore(useInspectorStore(), selector);

export const selectedEvent = (state: InspectorState): SluiceEvent | undefined =>
  eventOf(state.timeline, state.selected);

export const selectedStep = (state: InspectorState): Step | undefined =>
  state.timeline.stepOf.get(state.selected ?? "");
