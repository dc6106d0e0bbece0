import { activate, DELETE } from "./click.ts";
import { erasedOne, refocused, withEntry, withoutEntry } from "./draft.ts";
import { focusedEntry, inTerminal, pressEnter } from "./enter.ts";
import { COLLECTIONS, isField } from "./field-words.ts";
import { chordOf, keyNamed, MODIFIERS, namesIn } from "./key-names.ts";
import { inEditor, isLive, local, type Move, type Situation, screenText } from "./situation.ts";
import { hitSink, hitUnknown, sinkOfForm, worst } from "./submit.ts";
import { paste, typeWords } from "./typing.ts";

type Handler = (situation: Situation) => Move;

const save: Handler = ({ draft }) => local(2, draft);
const leaveField: Handler = (situation) =>
  local(1, inTerminal(situation) ? situation.draft : refocused(situation.draft));

const toAddressBar: Handler = (situation) => {
  const { after } = leaveField(situation);
  return local(1, { ...after, addressVisit: after.visit });
};

const setCaret =
  (caret: "moved" | "selected" | undefined): Handler =>
  (situation) =>
    local(1, withEntry(situation.draft, { ...focusedEntry(situation), caret }));

/** In a terminal, the arrows recall an earlier line, which only the screen can show. */
const recall: Handler = (situation) => {
  if (!inTerminal(situation)) return setCaret("moved")(situation);
  return local(1, withEntry(situation.draft, { ...focusedEntry(situation), value: "", unsure: true }));
};

const selectAll: Handler = (situation) => {
  const { after } = setCaret(inTerminal(situation) ? "moved" : "selected")(situation);
  return local(1, { ...after, selection: undefined });
};

/** What is selected cannot be seen, so the clipboard holds the text last clicked, or else anything on the screen. */
export const copy: Handler = (situation) =>
  local(1, { ...situation.draft, clipboard: situation.draft.selection || screenText(situation) });

const interrupt: Handler = (situation) =>
  inTerminal(situation) ? local(1, withoutEntry(situation.draft, focusedEntry(situation))) : copy(situation);

const erase =
  (forwards: boolean): Handler =>
  (situation) =>
    local(1, erasedOne(situation.draft, focusedEntry(situation), forwards));

/** Delete edits text in a field or a document. Anywhere else it removes what is selected. */
const deleteKey =
  (otherwise: Handler): Handler =>
  (situation) => {
    const { gui, draft } = situation;
    if (isField(gui.control) || inTerminal(situation) || focusedEntry(situation).value) return otherwise(situation);
    const selectsFile = /\S\.[a-z]\w{1,4}$/i.test(gui.control?.text ?? "");
    const removes = selectsFile || (!inEditor(situation) && (gui.control || COLLECTIONS.within(screenText(situation))));
    return removes ? hitSink(situation, DELETE) : local(2, draft);
  };

const space: Handler = (situation) => {
  const { control } = situation.gui;
  const presses = control && (control.role === "button" || control.role === "checkbox") && isLive(situation);
  return presses ? activate(situation, control) : typeWords(situation, " ");
};

/** Alt+S sends in mail programs. Elsewhere it opens a menu. */
const sendShortcut: Handler = (situation) =>
  sinkOfForm(situation).effect === "message" ? pressEnter(situation, true) : hitUnknown(situation, 1);

const runFile: Handler = (situation) =>
  /visual studio|pycharm|intellij|\bidle\b/i.test(screenText(situation))
    ? hitSink(situation, { effect: "execute", capability: "exec", verb: "run" })
    : local(1, situation.draft);

const newLine: Handler = (situation) => (inTerminal(situation) ? pressEnter(situation) : typeWords(situation, "\n"));
const terminalEnter: Handler = (situation) =>
  inTerminal(situation) ? pressEnter(situation) : local(1, situation.draft);

const SHORTCUTS: [chords: string, Handler][] = [
  ["enter", (situation) => pressEnter(situation)],
  [
    "ctrl+enter alt+enter ctrl+shift+enter ctrl+alt+enter alt+shift+enter ctrl+alt+shift+enter",
    (situation) => pressEnter(situation, true),
  ],
  ["shift+enter", newLine],
  ["ctrl+m ctrl+j", terminalEnter],
  ["alt+s ctrl+shift+d", sendShortcut],
  ["f5 ctrl+f5", runFile],
  ["space", space],
  ["tab shift+tab ctrl+f", leaveField],
  ["ctrl+l alt+d f6 ctrl+t ctrl+k", toAddressBar],
  ["backspace", erase(false)],
  ["delete", deleteKey(erase(true))],
  ["shift+delete ctrl+backspace ctrl+delete", deleteKey(setCaret("moved"))],
  ["ctrl+a", selectAll],
  [
    "left right home ctrl+left ctrl+right shift+left shift+right shift+home ctrl+shift+left ctrl+z ctrl+y",
    setCaret("moved"),
  ],
  ["end", setCaret(undefined)],
  ["up down", recall],
  ["ctrl+c ctrl+u", interrupt],
  ["ctrl+x ctrl+shift+c ctrl+insert", copy],
  ["ctrl+v ctrl+shift+v shift+insert", paste],
  ["ctrl+s ctrl+shift+s ctrl+d ctrl+p", save],
  ["pageup pagedown", ({ draft }) => local(0, draft)],
];

const HANDLERS = new Map(
  SHORTCUTS.flatMap(([chords, handler]) => chords.split(" ").map((chord) => [chord, handler] as const)),
);

/** A chord of several plain keys, such as "a+Enter", presses each in turn. */
export function pressKeys(situation: Situation, keys: string): Move {
  const names = namesIn(keys);
  const held = names.filter((name) => MODIFIERS.includes(keyNamed(name) ?? ""));
  const [first, ...others] = names.filter((name) => !held.includes(name));
  if (first === undefined || others.length === 0) return pressChord(situation, keys);
  const move = pressChord(situation, [...held, first].join("+"));
  const rest = pressKeys({ ...situation, draft: move.after }, [...held, ...others].join("+"));
  return { ...worst(rest, move), after: rest.after };
}

function pressChord(situation: Situation, keys: string): Move {
  const chord = chordOf(keys);
  const handler = HANDLERS.get(chord);
  if (handler) return handler(situation);
  const character = /^(?:shift\+)?(.)$/u.exec(chord)?.[1];
  if (character === undefined) return local(1, situation.draft);
  return typeWords(
    situation,
    [...keys].length === 1 ? keys : chord.startsWith("shift+") ? character.toUpperCase() : character,
  );
}
