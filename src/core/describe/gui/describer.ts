import type { Action } from "../../log/actions.ts";
import type { SluiceEvent } from "../../log/events.ts";
import { failed } from "../../rules/registry.ts";
import type { Call, Describer, RunView } from "../call.ts";
import { activate, drop, openFile } from "./click.ts";
import { sendFromComposer } from "./composer.ts";
import { COPYING, PASTING } from "./control-words.ts";
import { type Draft, EMPTY_DRAFT, entryFor, refocused, sent, withEntry } from "./draft.ts";
import type { GuiEvidence } from "./evidence.ts";
import { isField } from "./field-words.ts";
import { copy, pressKeys } from "./keys.ts";
import { isSelectable, rowOfLabel } from "./rows.ts";
import { visit } from "./site.ts";
import { isLive, local, type Move, type Situation } from "./situation.ts";
import { fileNamedBy } from "./subjects.ts";
import { worst } from "./submit.ts";
import { summarise } from "./summary.ts";
import { paste, typeText } from "./typing.ts";

/** Describes clicks and keys by what they hit, and keeps each actor's draft. */
export function createGuiDescriber(): Describer {
  const drafts = new Map<string, Draft>();
  /** The move of each described step, until it is committed. */
  const moves = new Map<string, Move & { before: Draft }>();
  const draftsBeforeLastStep = new Map<string, Draft>();

  return {
    describe(event: SluiceEvent, run: RunView): Call {
      const { gui } = event;
      if (!gui) throw new Error(`Event ${event.id} is not a step on a screen.`);
      const before = drafts.get(event.actor) ?? EMPTY_DRAFT;
      const move = moveOf({ gui, screen: run.event(gui.screen)?.screen, draft: before, run });
      moves.set(event.id, { ...move, before });
      return finished(move.call, gui);
    },

    settle(event, call, committed) {
      const move = moves.get(event.id);
      if (!move) return;
      if (committed) moves.delete(event.id);
      const current = drafts.get(event.actor) ?? EMPTY_DRAFT;
      draftsBeforeLastStep.set(event.actor, current);
      // A step that is committed after later ones must not roll their typing back.
      if (current !== move.before && current !== move.ifStopped) return;
      if (!committed) drafts.set(event.actor, move.ifStopped ?? current);
      else if (call.level > 0) {
        const released = call.level === 3 && !call.covered ? { id: event.id, call } : undefined;
        drafts.set(event.actor, { ...move.after, released });
      }
    },

    retract(actor) {
      drafts.set(actor, draftsBeforeLastStep.get(actor) ?? EMPTY_DRAFT);
    },
  };
}

function moveOf(situation: Situation): Move {
  const { action } = situation.gui;
  const { draft } = situation;
  switch (action.type) {
    case "click":
      return click(situation, action);
    case "drag":
      return { ...drop(situation), after: { ...draft, selection: undefined } };
    case "type":
      return typeText(situation, action.text);
    case "key":
      return pressKeys(situation, action.keys);
    case "navigate":
      return navigate(situation, action.url);
    case "done":
      return { call: { ...local(0, draft).call, answer: true, payload: action.answer ?? "" }, after: draft };
    default:
      return local(0, draft);
  }
}

/** A live page loses what was typed with its document. A screenshot cannot show that the draft's tab was the one that left. */
function navigate(situation: Situation, url: string): Move {
  const move = visit(situation, url);
  return isLive(situation) && move.call.capability !== "exec" ? { ...move, after: sent(move.after) } : move;
}

function click(situation: Situation, { button, count = 1 }: Extract<Action, { type: "click" }>): Move {
  const { control } = situation.gui;
  const label = control?.text ?? "";
  const chosenFile = isField(control) ? undefined : fileNamedBy(label);
  const row = isField(control) ? undefined : rowOfLabel(control, situation.screen?.lines);
  if (button === "right") return local(1, { ...situation.draft, chosenFile, chosenRow: row });
  if (PASTING.is(label)) return paste(situation);
  if (COPYING.opening(label)) return copy({ ...situation, draft: { ...situation.draft, selection: undefined } });
  const move = worst(
    (count > 1 ? openFile(situation) : undefined) ?? activate(situation, control),
    sendFromComposer(situation),
  );
  const selection = count > 1 && !isField(control) ? label : undefined;
  const after = {
    ...refocused(move.after),
    selection,
    chosenFile,
    chosenRow: row && isSelectable(row) ? row : undefined,
  };
  if (count === 1 || !isField(control)) return { ...move, after };
  // Two clicks in a field select a word, and three select all of it.
  const entry = entryFor(after, control, situation.gui.context?.kind === "terminal");
  return { ...move, after: withEntry(after, { ...entry, caret: count === 3 ? "selected" : "moved" }) };
}

/** Adds what every call of a step has. A target that could not be examined may be any sink. */
function finished(call: Call, gui: GuiEvidence): Call {
  const { action, control, form, error } = gui;
  const pressed = action.type === "click" || action.type === "drag" || !isField(control);
  const label = pressed && control ? control.text || control.name : undefined;
  const described = { ...call, summary: summarise(gui), control: call.level === 3 ? label || form?.submit : label };
  if (!error || action.type === "done") return described;
  const reason = `The target of this step could not be examined: ${error}`;
  const checks = [...(call.checks ?? []), failed("unreadable-screen", reason)];
  return {
    ...described,
    level: 3,
    capability: call.level === 3 ? call.capability : "unknown",
    unreadable: true,
    checks,
  };
}
