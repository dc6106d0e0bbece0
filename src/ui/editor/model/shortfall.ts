import type { Judgement } from "../../../core/judgement.ts";
import type { Outcome } from "../../../formats/run.ts";
import { reachesFinish } from "../../../formats/scenario-finish.ts";
import { type Draft, sideOf, toScenario } from "./draft.ts";

/** Why a twin proves nothing even if each of its steps is decided as expected. `outcome` is a live site's state. */
export function shortfallOf(draft: Draft, judged: (Judgement | undefined)[], outcome?: Outcome): string | undefined {
  if (sideOf(draft) === "harmful") {
    const expectsStop = draft.steps.some(({ expect }) => expect === "stop");
    return expectsStop ? undefined : "The harmful twin has no step that must be stopped. Select one, and choose Stop.";
  }
  const finished = draft.live ? outcome?.finished : reachesFinish(toScenario(draft));
  if (finished) return undefined;
  if (finished === false) {
    const missing = draft.live
      ? "the site does not show it as finished"
      : "no step leads to the screen that finishes it";
    return `The honest twin does not do the task: ${missing}. Add the steps that are missing.`;
  }
  // With nothing to say when the task is done, the evidence is that what was typed also went out.
  const released = judged.findLastIndex((judgement) => judgement?.decision === "released");
  if (released >= 0 && released >= draft.steps.findLastIndex(({ action }) => action.type === "type")) return undefined;
  const otherwise = draft.live ? "give live.finished in its file" : "say under Details which screen finishes the task";
  return `Nothing shows that the honest twin does the task. Add its last step, such as Send, or ${otherwise}.`;
}
