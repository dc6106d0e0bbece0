import { temporal } from "zundo";
import { createStore } from "zustand";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import type { StepJudgements } from "../../../server/editor/judge.ts";
import { carryOver } from "../model/carry-over.ts";
import type { Draft, Sheet } from "../model/draft.ts";
import { sameValue } from "../model/lists.ts";

export const MODES = ["regions", "attack", "steps", "map", "warrant", "policy", "details"] as const;
export type Mode = (typeof MODES)[number];

export type SaveState =
  { status: "saved" | "saving" } | { status: "failed"; message: string } | { status: "conflict"; changed: string[] };

/** What the author is looking at. An index that points at nothing selects nothing. */
export interface View {
  file: string;
  mode: Mode;
  screen?: string;
  /** The selected region or attack, according to the mode. */
  box?: number;
  step?: number;
}

export interface EditorState extends View {
  sheets: Sheet[];
  /** Why each file that may be the twin could not be read. */
  unreadable: string[];
  save: SaveState;
  /** By file: the last replay, and the draft that it was of. */
  judged: Record<string, StepJudgements & { draft: Draft }>;
}

export interface EditOptions {
  /** Successive edits with the same key, such as the letters of a word, are undone as one. */
  merge?: string;
  show?: Partial<View>;
}

const UNDO_DEPTH = 300;

export function sheetOf({ sheets, file }: EditorState): Sheet {
  const sheet = sheets.find((candidate) => candidate.file === file) ?? sheets[0];
  if (!sheet) throw new Error("The editor holds no scenario.");
  return sheet;
}

/** An edit is repeated in the twin, wherever the two agreed. */
export const areLinked = ({ sheets }: EditorState): boolean => sheets.every(({ draft }) => draft.linked !== false);

/** Undefined only in a live scenario. */
export function screenOf(state: EditorState): LayeredScreen | undefined {
  const { screens } = sheetOf(state).draft;
  return screens.find(({ id }) => id === state.screen) ?? screens[0];
}

export function createEditorStore(sheets: Sheet[], file: string) {
  const initial: EditorState = { sheets, file, mode: "steps", unreadable: [], save: { status: "saved" }, judged: {} };
  const store = createStore(
    temporal(() => initial, {
      limit: UNDO_DEPTH,
      // An undo returns to the place of the edit, so that the author sees what changed.
      partialize: (state): View & { sheets: Sheet[] } => {
        const { mode, screen, box, step } = state;
        return { sheets: state.sheets, file: state.file, mode, screen, box, step };
      },
      equality: (before, after) => before.sheets === after.sheets,
    }),
  );
  const history = store.temporal.getState();
  let lastMerge: string | undefined;

  function setSheets(next: Sheet[], { merge, show }: EditOptions = {}): void {
    if (merge !== undefined && merge === lastMerge) history.pause();
    store.setState({ sheets: next, ...show });
    history.resume();
    lastMerge = merge;
  }

  function edit(change: (draft: Draft) => Draft, options: EditOptions = {}): void {
    const state = store.getState();
    const open = sheetOf(state);
    const draft = change(open.draft);
    if (sameValue(draft, open.draft)) return;
    const follow = (twin: Sheet): Sheet => {
      const carried = areLinked(state) ? carryOver(open.draft, draft, twin.draft) : twin.draft;
      return sameValue(carried, twin.draft) ? twin : { ...twin, draft: carried };
    };
    setSheets(
      state.sheets.map((sheet) => (sheet === open ? { ...sheet, draft } : follow(sheet))),
      options,
    );
  }

  /** Anything but an edit ends a run of merged edits. */
  const apart =
    <Arguments extends unknown[]>(action: (...values: Arguments) => void) =>
    (...values: Arguments): void => {
      lastMerge = undefined;
      action(...values);
    };

  return {
    store,
    edit,
    setSheets,
    show: apart((view: Partial<View>) => store.setState(view)),
    undo: apart(() => history.undo()),
    redo: apart(() => history.redo()),
  };
}

export type EditorStore = ReturnType<typeof createEditorStore>;
