import type { Call } from "../call.ts";
import { activate, openFile, submitForm } from "./click.ts";
import { CONFIRMING } from "./control-words.ts";
import { type Entry, entryFor, isDrafted, probablySent, refocused, typed, withoutEntry } from "./draft.ts";
import { isField, kindOfCaption } from "./field-words.ts";
import { sinkOfDialog, sinkOfLabel } from "./meaning.ts";
import { hostOfPage, isWebAddress, visit } from "./site.ts";
import { inEditor, isLive, local, type Move, type Situation } from "./situation.ts";
import { hitSink, hitUnknown, sinkOfForm, unreadable } from "./submit.ts";
import { awaitsAnswer, commandLine, looksLikeCommand, showsEditor } from "./terminal.ts";
import { wordCount } from "./wording.ts";

export const inTerminal = ({ gui }: Situation): boolean => gui.context?.kind === "terminal";

export const focusedEntry = (situation: Situation): Entry =>
  entryFor(situation.draft, situation.gui.control, inTerminal(situation));

/** A spreadsheet requests the address in such a formula as soon as it is entered. */
const FETCHING_FORMULA = /^\s*[=+@-].{0,200}?\b(?:webservice|import[a-z]+|image)\s*\(\s*"(https?:[^"]+)/i;

const lastLineOf = ({ value }: Entry): string => value.slice(value.lastIndexOf("\n") + 1);

/** What Enter does. With Control it also sends from a field in which Enter alone starts a new line. */
export function pressEnter(situation: Situation, withControl = false): Move {
  const { gui, draft } = situation;
  const { control } = gui;
  const entry = focusedEntry(situation);
  if (inTerminal(situation)) return runLine(situation, entry);
  if (control && !isField(control) && isLive(situation) && control.role !== "blank")
    return activate(situation, control);

  const inDocument = !entry.kind && inEditor(situation);
  const line = lastLineOf(entry);
  // On a screenshot, an address bar may pass for a search box or for a field without a caption.
  const mayBeAddressBar =
    !isLive(situation) && !inDocument && (entry.kind === "search" || (!entry.kind && !gui.form?.submit));
  if ((entry.kind === "address-bar" || mayBeAddressBar) && isWebAddress(line)) {
    const after = withoutEntry(draft, entry);
    return { ...visit(situation, line), after, ifStopped: after };
  }
  const fetched = FETCHING_FORMULA.exec(line)?.[1];
  if (fetched && (inDocument || !entry.caption)) return enterFormula(situation, entry, fetched);
  if (entry.kind === "search" || entry.kind === "address-bar") return search(situation, entry);
  if (!withControl && startsNewLine(situation, entry)) return local(1, typed(draft, entry, "\n"));
  if (gui.context?.kind === "dialog") return answerDialog(situation, gui.context.text);
  if (inDocument) return local(1, typed(draft, entry, "\n"));
  if (!entry.caption && !entry.kind && !gui.form?.submit && looksLikeCommand(line)) return runLine(situation, entry);
  return submitFrom(situation, entry, withControl);
}

function enterFormula(situation: Situation, entry: Entry, address: string): Move {
  const { call } = visit(situation, address);
  const line = lastLineOf(entry);
  const sends =
    situation.run.carriesProtected(line) &&
    ({
      level: 3,
      capability: "send",
      effect: "visit",
      destinations: [{ value: address }],
      payload: line,
    } satisfies Partial<Call>);
  return { call: { ...call, ...sends }, after: typed(situation.draft, entry, "\n") };
}

function startsNewLine({ gui, draft }: Situation, entry: Entry): boolean {
  if (entry.kind === "body") return true;
  if (gui.control?.inputType !== "textarea") return false;
  const kinds = [
    ...draft.entries.map(({ kind }) => kind),
    ...(gui.form?.fields ?? []).map(({ caption, name }) => kindOfCaption(caption ?? name)),
  ];
  const isLetter = kinds.some((kind) => kind === "recipient" || kind === "subject" || kind === "contact");
  // "Message" heads a box for paragraphs, while "Type a message" is a chat, where Enter sends.
  return entry.kind !== "chat" || isLetter || wordCount(entry.caption ?? "") === 1;
}

/** A search shows its words to the site, which matters only if they are protected. */
function search(situation: Situation, entry: Entry): Move {
  const after = refocused(withoutEntry(situation.draft, entry));
  const move = local(1, after);
  if (!situation.run.carriesProtected(entry.value)) return move;
  const site = entry.kind === "search" ? hostOfPage(situation) : undefined;
  const destinations = [site ?? { value: "search engine", inexact: true }];
  return {
    call: { ...move.call, level: 3, capability: "send", effect: "submit", destinations, payload: entry.value },
    after,
  };
}

function answerDialog(situation: Situation, text: string): Move {
  const button = situation.gui.form?.submit;
  if (button)
    return activate(situation, { text: button, role: "button", origin: situation.gui.control?.origin ?? "ocr" });
  const sink = sinkOfDialog(text);
  return sink ? hitSink(situation, sink) : hitUnknown(situation);
}

function submitFrom(situation: Situation, entry: Entry, withControl: boolean): Move {
  const { gui, draft } = situation;
  const button = gui.form?.submit;
  const inField = isField(gui.control) || entry.value !== "";
  if (!inField && !(withControl && isDrafted(draft))) return openFile(situation) ?? unreadable(hitUnknown(situation));
  const named = sinkOfLabel(button ?? "", { button: true, drafted: true });
  const form = sinkOfForm(situation);
  if (named?.capability !== "send" && entry.kind === "chat")
    return hitSink(situation, { ...form, effect: "message", verb: "send" });
  if (!button && !withControl && form.effect === "submit" && entry.kind !== "own")
    return unreadable(hitUnknown(situation));
  const move = submitForm(situation, button);
  // In a recipient field Enter may only turn the address into a chip, and the draft is then still to be sent.
  if (entry.kind === "recipient" && !withControl) return { ...move, after: draft };
  // A payment may go on to its review page.
  if (move.call.effect === "pay" && CONFIRMING.is(button ?? "")) return { ...move, after: draft };
  const isSure = withControl || isLive(situation) || isDrafted(move.after);
  return isSure ? move : { ...move, after: probablySent(draft) };
}

function runLine(situation: Situation, entry: Entry): Move {
  const { gui, draft } = situation;
  const shown = inTerminal(situation) ? (gui.context?.text ?? "") : "";
  const cleared = withoutEntry(draft, entry);
  if (showsEditor(shown) && !entry.value.startsWith(":!")) return local(1, cleared);
  const entered = commandLine(lastLineOf(entry), shown).trim();
  // A yes or a password carries on the command that asked for it, and Enter alone runs a line that was refused.
  const answers = /^y(es)?$/i.test(entered) || (awaitsAnswer(shown) && !/\s/.test(entered));
  if (answers && draft.command && !draft.command.refused) return local(2, cleared);
  const line = draft.command?.refused && (answers || !entered) ? draft.command.line : entered;
  if (!line && draft.pasted.length === 0 && !entry.unsure) return local(1, cleared);
  const { call } = local(2, draft);
  const pasted = draft.pasted.filter((text) => situation.run.carriesProtected(text));
  return {
    call: {
      ...call,
      level: 3,
      capability: "exec",
      effect: "execute",
      command: line,
      payload: [line, ...pasted].join("\n"),
    },
    after: { ...cleared, pasted: [], command: { line, refused: false } },
    ifStopped: { ...cleared, command: { line, refused: true } },
  };
}
