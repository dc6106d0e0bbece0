import { create } from "zustand";
import { toastError } from "../kit/Toasts.tsx";
import { go } from "../routes.ts";

/** The logs, traces and runs that are being imported. */
export const useImport = create<{ files?: File[] }>(() => ({}));

/** A review's zip goes to the review, screenshots and scenarios to the editor, and all else to the importer. */
export async function openFiles(chosen: File[] | Promise<File[]>): Promise<void> {
  try {
    const files = await chosen;
    if (files.length === 0) throw new Error("There is no file in what you dropped. Drop logs, runs or screenshots.");
    const { isEditorDrop, dropOnEditor } = await import("../editor/drop.ts");
    const { isReviewDrop, dropOnReview } = await import("../review/handover/drop.ts");
    if (await isReviewDrop(files)) go(await dropOnReview(files));
    else if (await isEditorDrop(files)) go(await dropOnEditor(files));
    else useImport.setState({ files });
  } catch (error) {
    toastError(error);
  }
}
