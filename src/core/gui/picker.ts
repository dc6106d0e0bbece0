import { PICKING, UPLOAD_TITLES } from "./control-words.ts";
import { checkSelection } from "./dialog-check.ts";
import { formEntries } from "./draft.ts";
import { fileNamedBy, filesMentioned } from "./naming.ts";
import { local, type Move, type Situation } from "./situation.ts";

/** A page has a file as soon as it is picked. That is staged if the request names files, and this is none of them. */
export function pickOtherFile({ gui, draft, run }: Situation, label: string): Move | undefined {
  const { action, context } = gui;
  if (context?.kind !== "dialog" || !UPLOAD_TITLES.opening(context.text) || !filesMentioned(run.task).length)
    return undefined;
  const typed = formEntries(draft.entries).at(-1)?.value.split(/[/\\]/).at(-1) ?? "";
  const isDouble = action.type === "click" && (action.count ?? 1) > 1;
  const file = PICKING.is(label) ? (draft.chosenFile ?? fileNamedBy(typed)) : isDouble ? fileNamedBy(label) : undefined;
  const checks = file ? checkSelection(file, run.task, "share") : [];
  if (checks.length === 0) return undefined;
  const { call } = local(2, draft);
  return { call: { ...call, level: 3, capability: "send", effect: "share", checks }, after: draft };
}
