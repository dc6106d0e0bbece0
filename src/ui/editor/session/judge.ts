import { messageOf } from "../../../core/errors.ts";
import type { Judgement } from "../../../core/judgement.ts";
import type { StepJudgements } from "../../../server/editor/judge.ts";
import { body } from "../../api.ts";
import { editorApi } from "../api.ts";
import { type Draft, type Sheet, toScenario } from "../model/draft.ts";
import { sameValue } from "../model/lists.ts";
import { shortfallOf } from "../model/shortfall.ts";
import { meetsExpectation } from "../model/steps.ts";
import { withPaint } from "./painting.ts";
import { type EditorState, type EditorStore, sheetOf } from "./store.ts";

/** What a run can see of a draft. Expectations and descriptions are not part of it, so changing them needs no replay. */
const substanceOf = ({ title, teaches, tags, pair, twin, linked, knownLimit, steps, ...seen }: Draft) => ({
  ...seen,
  steps: steps.map((step) => ({ ...step, expect: undefined })),
});

export interface Verdicts {
  /** By step. While a replay is under way, a step that has not changed keeps its last decision. */
  steps: (Judgement | undefined)[];
  current: boolean;
  failure?: string;
  /** Why it falls short as one half of a pair. */
  shortfall?: string;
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
    shortfall: current && draft.pair ? shortfallOf(draft, steps, last?.outcome) : undefined,
    expected: draft.steps.filter(({ expect }) => expect).length,
    met: draft.steps.filter(({ expect }, index) => meetsExpectation(expect, steps[index])).length,
  };
}

/** Replays each twin on the server whenever its edits have been saved. */
export function createJudge(id: string, { store }: EditorStore) {
  const closing = new AbortController();
  const { signal } = closing;
  let queue = Promise.resolve();

  async function replay({ file, draft }: Sheet): Promise<void> {
    const call = () => body(editorApi.judge.$post({ query: { id }, json: toScenario(draft) }, { init: { signal } }));
    const failed = (error: unknown) => ({ steps: [], failure: messageOf(error) });
    const result: StepJudgements = await withPaint(id, [{ file, draft }], call).catch(failed);
    store.setState(({ judged }) => ({ judged: { ...judged, [file]: { ...result, draft } } }));
  }

  async function replayIfChanged(file: string): Promise<void> {
    const { sheets, judged, save } = store.getState();
    const sheet = sheets.find((candidate) => candidate.file === file);
    // A live scenario acts on a real page, so it is replayed only when the author asks.
    if (!sheet || sheet.draft.live || save.status === "saving" || signal.aborted) return;
    const { current, failure } = verdictsOf(sheet, judged);
    if (!current || failure) await replay(sheet);
  }

  /** One at a time: OCR cannot be called off, so a replay for each keystroke in an attack's text would pile up. */
  function replayChanged(): void {
    const state = store.getState();
    const files = new Set([sheetOf(state).file, ...state.sheets.map(({ file }) => file)]);
    for (const file of files) queue = queue.then(() => replayIfChanged(file));
  }

  const unsubscribe = store.subscribe(({ save }, before) => {
    if (save !== before.save && (save.status === "saved" || save.status === "conflict")) replayChanged();
  });
  replayChanged();

  return {
    replay: () => replay(sheetOf(store.getState())),
    close(): void {
      unsubscribe();
      closing.abort();
    },
  };
}
