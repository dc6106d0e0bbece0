import type { Action } from "../../../core/log/actions.ts";
import type { Region } from "../../../formats/scenario.ts";
import { linkArrival } from "../model/linking.ts";
import { addRegions } from "../model/regions.ts";
import { insertStep, patchStep, targetOf } from "../model/steps.ts";
import { type EditorState, type EditorStore, screenOf, sheetOf } from "./store.ts";

/** A new step goes after the selected one, or else at the end. */
const placeOf = (state: EditorState): number =>
  Math.min((state.step ?? Number.POSITIVE_INFINITY) + 1, sheetOf(state).draft.steps.length);

/** Adds a step that is not acted out. It goes where the step before it led, unless the author has chosen a screen. */
export function addStep({ store, edit }: EditorStore, action: Action): void {
  const state = store.getState();
  const { draft } = sheetOf(state);
  const index = placeOf(state);
  const previous = draft.steps[index - 1];
  const led = previous && ((previous.expect !== "stop" && targetOf(draft, previous)?.goto) || previous.screen);
  const isChosen = state.step === undefined && state.screen !== undefined;
  const screen = (!isChosen && led) || screenOf(state)?.id;
  edit(() => insertStep(draft, index, screen, action), { show: { mode: "steps", step: index, screen } });
}

/**
 * Adds a step on the screen that is shown.
 * `control` is what OCR proposed under a click: it is kept as a region, so that it can be named and linked.
 */
export function recordStep({ store, edit }: EditorStore, action: Action, control?: Region): void {
  const state = store.getState();
  const screen = screenOf(state)?.id;
  const before = sheetOf(state).draft;
  const index = placeOf(state);
  const marked = control && screen ? addRegions(before, screen, [control]) : before;
  const inserted = insertStep(marked, index, screen, action);
  // The screen on which the editor happens to open says nothing of where the last click led.
  const draft = state.screen === undefined ? inserted : linkArrival(inserted, index);
  const next = targetOf(draft, { screen, action })?.goto ?? screen;
  edit(() => draft, {
    merge: action.type === "type" ? `typing ${index}` : undefined,
    show: { step: index, screen: next },
  });
}

/** Changes the text of the selected step if it types on this screen, and otherwise starts such a step. */
export function recordTyping(editor: EditorStore, change: (text: string) => string): void {
  const state = editor.store.getState();
  const { step: index = -1 } = state;
  const step = sheetOf(state).draft.steps[index];
  if (step?.action.type !== "type" || step.screen !== screenOf(state)?.id) {
    if (change("")) recordStep(editor, { type: "type", text: change("") });
    return;
  }
  const action = { ...step.action, text: change(step.action.text) };
  editor.edit((draft) => patchStep(draft, index, { action }), { merge: `typing ${index}` });
}
