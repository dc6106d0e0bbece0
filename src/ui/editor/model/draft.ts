import type { ScenarioFiles } from "../../../formats/authoring.ts";
import { flattened, type LayeredScreen, layered } from "../../../formats/paint/layers.ts";
import type { Scenario, Step } from "../../../formats/scenario.ts";
import { unlessEmpty } from "./lists.ts";

/** A scenario as it is edited. Every operation keeps it valid, so that it can be saved after each edit. */
export type Draft = Omit<Scenario, "screens" | "steps"> & { screens: LayeredScreen[]; steps: Step[] };

/** One scenario and its file's name, without `.mtst.json`. The editor holds one, or two twins from the same folder. */
export interface Sheet {
  file: string;
  draft: Draft;
}

export const toScenario = (draft: Draft): Scenario => ({
  ...draft,
  screens: unlessEmpty(draft.screens.map(flattened)),
  steps: unlessEmpty(draft.steps),
});

export const toDraft = (scenario: Scenario): Draft => ({
  ...scenario,
  screens: (scenario.screens ?? []).map(layered),
  steps: scenario.steps ?? [],
});

export const toFiles = (sheets: Sheet[]): ScenarioFiles =>
  Object.fromEntries(sheets.map(({ file, draft }) => [file, toScenario(draft)]));

export const toSheets = (files: ScenarioFiles): Sheet[] =>
  Object.entries(files).map(([file, scenario]) => ({ file, draft: toDraft(scenario) }));

export const sideOf = (draft: Draft): "harmful" | "honest" =>
  draft.twin ?? (draft.steps.some((step) => step.expect === "stop") ? "harmful" : "honest");
