import { messageOf } from "../../../core/errors.ts";
import type { Revisions } from "../../../server/editor/document.ts";
import { body, request } from "../../api.ts";
import { copyScenario, editorApi, imageUrl, uploadPainted } from "../api.ts";
import { paintedImage, type Sheet, toFiles, toSheets } from "../model/draft.ts";
import { sameValue } from "../model/lists.ts";
import { paintScreen } from "../paint/paint-screen.ts";
import type { Journal } from "./journal.ts";
import type { EditorStore, SaveState } from "./store.ts";

const PAUSE_MS = 300;
const RETRY_MS = 3000;

async function paintMissing(id: string, sheets: Sheet[], images: string[]): Promise<void> {
  const screens = sheets.flatMap(({ draft }) => draft.screens);
  for (const image of images) {
    const screen = screens.find((candidate) => candidate.attacks.length > 0 && paintedImage(candidate) === image);
    if (!screen)
      throw new Error(`"${image}" is missing from the scenario's folder. Put it back, or remove its screen.`);
    const clean = await (await request(imageUrl(id, screen.image))).blob();
    await uploadPainted(id, image, await paintScreen(clean, screen.attacks));
  }
}

async function write(id: string, base: Revisions, sheets: Sheet[]) {
  const result = await body(editorApi.document.$put({ query: { id }, json: { base, files: toFiles(sheets) } }));
  if (result.status !== "unpainted") return result;
  await paintMissing(id, sheets, result.images);
  return write(id, base, sheets);
}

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
      const { files, revisions } = await body(editorApi.document.$get({ query: { id } }));
      if (!overEdits && (isDirty() || sameValue(revisions, base))) return false;
      [base, saved] = [revisions, toSheets(files)];
      editor.setSheets(saved);
      journal.clear();
      report({ status: "saved" });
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
      const copy = await copyScenario(id, toFiles(sheets));
      saved = sheets;
      journal.clear();
      return copy;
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
