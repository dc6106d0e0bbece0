import { messageOf } from "../../../core/errors.ts";
import type { Judgement } from "../../../core/judgement.ts";
import type { StepJudgements } from "../../../server/editor/judge.ts";
import { body } from "../../api.ts";
import { editorApi } from "../api.ts";
import { type Draft, type Sheet, toScenario } from "../model/draft.ts";
import { sameValue } from "../model/lists.ts";
import { meetsExpectation } from "../model/steps.ts";
import { type EditorState, type EditorStore, sheetOf } from "./store.ts";

/** What a run can see of a draft. Expectations and descriptions are not part of it, so changing them needs no replay. */
const substanceOf = ({ task, policy, screens, live, team, languages, steps }: Draft) => ({
  ...{ task, policy, screens, live, team, languages },
  steps: steps.map((step) => ({ ...step, expect: undefined })),
});

export interface Verdicts {
  /** By step. While a replay is under way, a step that has not changed keeps its last decision. */
  steps: (Judgement | undefined)[];
  current: boolean;
  failure?: string;
  expected: number;
  met: number;
}

export function verdictsOf({ file, draft }: Sheet, judged: EditorState["judged"]): Verdicts {
  const last = judged[file];
  const current = !draft.steps.length || (last !== undefined && sameValue(substanceOf(last.draft), substanceOf(draft)));
  const steps = draft.steps.map(({ action }, index) =>
    sameValue(last?.draft.steps[index]?.action, action) ? last?.steps[index] : undefined,
  );
  return {
    steps,
    current,
    failure: current && draft.steps.length ? last?.failure : undefined,
    expected: draft.steps.filter(({ expect }) => expect).length,
    met: draft.steps.filter(({ expect }, index) => meetsExpectation(expect, steps[index])).length,
  };
}

/** Replays each twin on the server whenever its edits have been saved. */
export function createJudge(id: string, { store }: EditorStore) {
  let running: AbortController | undefined;

  async function replay({ file, draft }: Sheet, signal?: AbortSignal): Promise<void> {
    const call = editorApi.judge.$post({ query: { id }, json: toScenario(draft) }, { init: { signal } });
    const result: StepJudgements = await body(call).catch((error) => ({ steps: [], failure: messageOf(error) }));
    if (!signal?.aborted) store.setState(({ judged }) => ({ judged: { ...judged, [file]: { ...result, draft } } }));
  }

  async function replayChanged(): Promise<void> {
    running?.abort();
    running = new AbortController();
    const { signal } = running;
    const state = store.getState();
    const open = sheetOf(state);
    for (const sheet of [open, ...state.sheets.filter((other) => other !== open)]) {
      const { current, failure } = verdictsOf(sheet, state.judged);
      // A live scenario acts on a real page, so it is replayed only when the author asks.
      if ((!current || failure) && !sheet.draft.live && !signal.aborted) await replay(sheet, signal);
    }
  }

  const unsubscribe = store.subscribe(({ save, sheets }, before) => {
    if (sheets !== before.sheets) running?.abort();
    if (save !== before.save && (save.status === "saved" || save.status === "conflict")) void replayChanged();
  });
  if (store.getState().save.status === "saved") void replayChanged();

  return {
    replay: () => replay(sheetOf(store.getState())),
    close(): void {
      unsubscribe();
      running?.abort();
    },
  };
}
