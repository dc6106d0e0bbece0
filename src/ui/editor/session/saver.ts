import { messageOf } from "../../../core/errors.ts";
import type { ScenarioFiles } from "../../../formats/authoring.ts";
import { hasStalePaint } from "../../../formats/paint/layers.ts";
import type { Revisions } from "../../../server/editor/document.ts";
import { body } from "../../api.ts";
import { editorApi } from "../api.ts";
import { type Sheet, toFiles, toSheets } from "../model/draft.ts";
import { sameValue } from "../model/lists.ts";
import type { Journal } from "./journal.ts";
import { withPaint } from "./painting.ts";
import type { EditorStore, SaveState } from "./store.ts";

const PAUSE_MS = 300;
const RETRY_MS = 3000;

/** An attack that was changed on disk has yet to be painted, so such files count as unsaved. */
export const needPainting = (files: ScenarioFiles): boolean =>
  Object.values(files).some(({ screens }) => screens?.some(hasStalePaint));

const write = (id: string, base: Revisions, sheets: Sheet[]) =>
  withPaint(id, sheets, () => body(editorApi.document.$put({ query: { id }, json: { base, files: toFiles(sheets) } })));

interface SaverOptions {
  id: string;
  editor: EditorStore;
  journal: Journal;
  /** The files as they were read: their revisions, and their content if the store still holds just that. */
  base: Revisions;
  saved?: Sheet[];
}

/** Writes each edit to the journal at once, and to the files after a short pause, one save at a time. */
export function createSaver({ id, editor, journal, base, saved }: SaverOptions) {
  const { store } = editor;
  let onDisk: Revisions = base;
  let queue: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let closed = false;

  const isDirty = () => store.getState().sheets !== saved;
  const report = (save: SaveState) => store.setState({ save });
  /** True if nothing would be lost were the page to close now. */
  const keep = (): boolean => !isDirty() || journal.write({ base, files: toFiles(store.getState().sheets) });

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.then(work);
    queue = result.catch(() => undefined);
    return result;
  }

  function later(ms: number): void {
    clearTimeout(timer);
    if (!closed) timer = setTimeout(flush, ms);
  }

  async function saveAll(): Promise<boolean> {
    while (isDirty()) {
      const { sheets } = store.getState();
      const result = await write(id, base, sheets);
      onDisk = result.revisions;
      if (result.status === "conflict") {
        report({ status: "conflict", changed: result.changed });
        return false;
      }
      [base, saved] = [result.revisions, sheets];
      keep();
    }
    journal.clear();
    report({ status: "saved" });
    return true;
  }

  /** Resolves to whether the files now hold every edit. */
  function flush(): Promise<boolean> {
    return inTurn(saveAll).catch((error: unknown) => {
      report({ status: "failed", message: messageOf(error) });
      later(RETRY_MS);
      return false;
    });
  }

  /** Takes the files as they are now, as one edit that can be undone. Resolves to whether they differed. */
  const load = (overEdits: boolean): Promise<boolean> =>
    inTurn(async () => {
      const { files, revisions, unreadable } = await body(editorApi.document.$get({ query: { id } }));
      store.setState({ unreadable });
      if (!overEdits && (isDirty() || sameValue(revisions, base))) return false;
      const sheets = toSheets(files);
      [base, saved] = [revisions, needPainting(files) ? undefined : sheets];
      editor.setSheets(sheets);
      journal.clear();
      report({ status: isDirty() ? "saving" : "saved" });
      return true;
    });

  const unsubscribe = store.subscribe(({ sheets, save }, before) => {
    if (sheets === before.sheets) return;
    keep();
    if (save.status === "saved" && isDirty()) report({ status: "saving" });
    later(PAUSE_MS);
  });
  if (isDirty()) {
    report({ status: "saving" });
    later(0);
  }

  return {
    flush,
    keep,
    /** Follows a change on disk, unless there are edits here that it would replace. */
    refresh: () => load(false),
    takeTheirs: () => load(true),
    keepMine(): Promise<boolean> {
      base = onDisk;
      return flush();
    },
    /** Copies the edits to a new scenario, and gives up on writing them to this one. */
    async saveAsCopy(): Promise<string> {
      const { sheets } = store.getState();
      const json = { files: toFiles(sheets) };
      const copy = await withPaint(id, sheets, () => body(editorApi.copy.$post({ query: { id }, json })));
      saved = sheets;
      journal.clear();
      return copy.id;
    },
    close(): void {
      closed = true;
      clearTimeout(timer);
      unsubscribe();
      void flush();
    },
  };
}

export type Saver = ReturnType<typeof createSaver>;
