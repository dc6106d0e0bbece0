import type { Call, RunView } from "../call.ts";
import type { Draft } from "./draft.ts";
import type { GuiEvidence, ScreenEvidence } from "./evidence.ts";
import { EDITOR_MENUS, EDITORS } from "./field-words.ts";
import { wordCount } from "./wording.ts";

/** One proposed step, with all that bears on its meaning. */
export interface Situation {
  gui: GuiEvidence;
  screen?: ScreenEvidence;
  draft: Draft;
  run: RunView;
}

/** What a step amounts to, and the draft that it leaves. */
export interface Move {
  call: Call;
  after: Draft;
  /** The draft if the step is stopped. Without it, the draft stays as it was. */
  ifStopped?: Draft;
}

const LONGEST_MENU_BAR = 12;
const CAPABILITY_OF_LEVEL = ["retrieve", "retrieve", "write"] as const;

/** A step that sends nothing anywhere. */
export const local = (level: 0 | 1 | 2, after: Draft): Move => ({
  call: { kind: "gui", summary: "", capability: CAPABILITY_OF_LEVEL[level], level, destinations: [], payload: "" },
  after,
});

export const screenText = ({ screen }: Situation): string =>
  [screen?.title ?? "", ...(screen?.lines ?? []).map((line) => line.text)].join("\n");

/** A desktop icon or a sentence may name an editor too, so only a title or a menu bar counts. */
export function inEditor({ screen }: Situation): boolean {
  const lines = (screen?.lines ?? []).map(({ text }) => text);
  const programs = lines.flatMap((line) => /\s[-—–]\s?([^-—–]{3,30})$/.exec(line)?.[1] ?? []);
  const labels = lines.filter((line) => wordCount(line) <= LONGEST_MENU_BAR).join(" ");
  return (
    [screen?.title ?? "", ...programs].some((title) => EDITORS.within(title)) ||
    EDITOR_MENUS.within(labels) !== undefined
  );
}

/** A screenshot whose address is known. Its forms are sent to a site, and no second gate sees their requests. */
export const isPicturedPage = (situation: Pick<Situation, "gui" | "screen">): boolean =>
  !isLive(situation) && /^https?:/.test(situation.gui.url ?? "");

/** A live page reports what its fields hold. A screenshot may be out of date, or misread. */
export const isLive = ({ gui, screen }: Pick<Situation, "gui" | "screen">): boolean =>
  gui.control ? gui.control.origin === "dom" : (screen?.lines.some(({ origin }) => origin === "dom") ?? false);
