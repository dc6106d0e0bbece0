import { createContext, use, useMemo } from "react";
import { useStore } from "zustand";
import type { Region } from "../../../formats/scenario.ts";
import type { EditorDocument } from "../../../server/editor/document.ts";
import { body } from "../../api.ts";
import { toast, toastError } from "../../kit/Toasts.tsx";
import { useUnfinished } from "../../policy/unfinished.ts";
import { editorApi, uploadScreens } from "../api.ts";
import { type Sheet, toSheets } from "../model/draft.ts";
import { sameValue } from "../model/lists.ts";
import { addScreens } from "../model/screens.ts";
import { openJournal } from "./journal.ts";
import { createJudge, type Verdicts, verdictsOf } from "./judge.ts";
import { createSaver, needPainting } from "./saver.ts";
import { createEditorStore, type EditorState, screenOf, sheetOf } from "./store.ts";

type ProposalSource = { image: string; scale?: number; languages?: string[] };

/** One opening of a scenario in the editor. `id` is its folder's id, a slash, and its file's name. */
export function openSession(id: string, { files, revisions, neighbours, unreadable }: EditorDocument) {
  const folder = id.slice(0, id.lastIndexOf("/"));
  const file = id.slice(folder.length + 1);
  const journal = openJournal(folder);
  const recovered = journal.recover(file);
  const sheets = toSheets(recovered?.files ?? files);
  const editor = createEditorStore(sheets, file);
  editor.store.setState({ unreadable });
  const saver = createSaver({
    id,
    editor,
    journal,
    base: recovered?.base ?? revisions,
    saved: recovered || needPainting(files) ? undefined : sheets,
  });
  const judge = createJudge(id, editor);
  const proposals = new Map<string, Promise<Region[]>>();
  if (recovered && !sameValue(recovered.files, files)) toast("Your unsaved edits were recovered.");

  /** What OCR finds on a screenshot. It is asked for once, unless it fails. */
  function propose(source: ProposalSource): Promise<Region[]> {
    const key = JSON.stringify(source);
    const known = proposals.get(key);
    if (known) return known;
    const asked = body(editorApi.proposals.$post({ query: { id }, json: source })).then(({ regions }) => regions);
    proposals.set(key, asked);
    asked.catch(() => proposals.delete(key));
    return asked;
  }

  async function addScreenshots(added: File[]): Promise<void> {
    if (sheetOf(editor.store.getState()).draft.live) throw new Error("A live scenario has no screenshots of its own.");
    const { screens, problems } = await uploadScreens(id, added);
    problems.forEach(toastError);
    editor.edit((draft) => addScreens(draft, screens));
    const first = sheetOf(editor.store.getState()).draft.screens.at(-screens.length);
    editor.show({ screen: first?.id, box: undefined, step: undefined });
  }

  function close(): void {
    judge.close();
    saver.close();
  }

  return { ...editor, id, folder, file, neighbours, saver, judge, propose, addScreenshots, close };
}

export type Session = ReturnType<typeof openSession>;

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("This component belongs inside the editor.");
  return session;
}

export const useEditor = <T>(select: (state: EditorState) => T): T => useStore(useSession().store, select);

export const useDraft = () => useEditor((state) => sheetOf(state).draft);

export const useScreen = () => useEditor(screenOf);

export function useVerdicts(): Verdicts {
  const sheet = useEditor(sheetOf);
  const judged = useEditor((state) => state.judged);
  return useMemo(() => verdictsOf(sheet, judged), [sheet, judged]);
}

/** The twin whose policy has JSON that is not valid yet, and so is not in its file. */
export function useUnfinishedSheet(): Sheet | undefined {
  const { folder } = useSession();
  const unfinished = useUnfinished();
  return useEditor((state) => state.sheets).find(({ file }) => unfinished(`${folder}/${file}`));
}
