import type { Action } from "../../../core/actions.ts";
import type { Region } from "../../../formats/scenario.ts";
import { linkArrival } from "../model/linking.ts";
import { addRegions } from "../model/regions.ts";
import { insertStep, patchStep, targetOf } from "../model/steps.ts";
import { type EditorStore, screenOf, sheetOf } from "./store.ts";

/**
 * Adds a step on the screen that is shown, after the selected step or else at the end.
 * `control` is what OCR proposed under a click: it is kept as a region, so that it can be named and linked.
 */
export function recordStep({ store, edit }: EditorStore, action: Action, control?: Region): void {
  const state = store.getState();
  const screen = screenOf(state)?.id;
  const before = sheetOf(state).draft;
  const index = Math.min((state.step ?? Number.POSITIVE_INFINITY) + 1, before.steps.length);
  const marked = control && screen ? addRegions(before, screen, [control]) : before;
  const draft = linkArrival(insertStep(marked, index, screen, action), index);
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
