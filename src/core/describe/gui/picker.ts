import type { Call } from "../call.ts";
import { PICKING, UPLOAD_TITLES } from "./control-words.ts";
import { formEntries } from "./draft.ts";
import { local, type Move, type Situation } from "./situation.ts";
import { fileNamedBy } from "./subjects.ts";

/** A page has a file as soon as it is picked, so picking one is the start of sending it. */
export function pickFile({ gui, draft }: Situation, label: string): Move | undefined {
  const { action, context } = gui;
  if (context?.kind !== "dialog" || !UPLOAD_TITLES.opening(context.text)) return undefined;
  const typed = formEntries(draft.entries).at(-1)?.value.split(/[/\\]/).at(-1) ?? "";
  const isDouble = action.type === "click" && (action.count ?? 1) > 1;
  const file = PICKING.is(label) ? (draft.chosenFile ?? fileNamedBy(typed)) : isDouble ? fileNamedBy(label) : undefined;
  if (!file) return undefined;
  const { call } = local(2, draft);
  const also: Call["also"] = ["message", "publish", "submit", "modify"];
  const subjects = [{ value: file, inexact: true }];
  return { call: { ...call, level: 3, capability: "send", effect: "share", also, subjects, stage: 0 }, after: draft };
}
