import { type ComponentType, createContext, use } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import type { DefenseName } from "../../core/defenses.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Warrant } from "../../core/warrant/schema.ts";
import type { Sought } from "../../review/follow/sightings.ts";
import type { PolicyChange } from "../../review/what-if/changes.ts";

export interface Strike {
  /** What the list shows of it, with secrets masked. */
  name: string;
  passages: string[];
}

/** How the run is imagined to differ. What is absent is as it was. */
export interface Variation {
  policy?: Policy;
  defense?: DefenseName;
  strikes?: Strike[];
  /** By the id of the turn's event. */
  warrants?: ReadonlyMap<string, Warrant>;
}

/** The questions that need a server. An export has none, and so carries none of their code. */
export interface ServerQuestions {
  /** Stands in the header. */
  Toolbar: ComponentType;
  /** Stands in the what-if panel, for the selected step. */
  StepActions: ComponentType;
  Impact: ComponentType<{ changes: PolicyChange[]; action: string }>;
}

/** What a person has asked of one run. It outlives the panels, which exist only while they are open. */
export interface Questions {
  variation?: Variation;
  judging: { pending: boolean; error?: string };
  /** With a `name`, a listed value is followed, and its text is not shown. */
  sought: Sought & { name?: string };
  dialog?: "attribution" | "fork";
  server?: ServerQuestions;
}

export const createQuestionsStore = (server?: ServerQuestions): StoreApi<Questions> =>
  createStore<Questions>(() => ({ server, judging: { pending: false }, sought: { text: "" } }));

export const QuestionsContext = createContext<StoreApi<Questions> | undefined>(undefined);

export function useQuestionsStore(): StoreApi<Questions> {
  const store = use(QuestionsContext);
  if (!store) throw new Error("Render this component inside <ReviewInspector>.");
  return store;
}

export const useQuestions = <T>(selector: (state: Questions) => T): T => useStore(useQuestionsStore(), selector);
