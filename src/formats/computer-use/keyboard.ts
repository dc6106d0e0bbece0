import type { Action } from "../../core/actions.ts";
import { UnusableReply } from "./reply.ts";

/** Playwright's name for each key, with the other names that xdotool, pyautogui and the providers use. */
const KEY_ALIASES: Record<string, string[]> = {
  Control: ["ctrl", "ctl", "controll", "controlr", "ctrlleft", "ctrlright"],
  Alt: ["option", "altl", "altr", "altleft", "altright"],
  Shift: ["shiftl", "shiftr", "shiftleft", "shiftright"],
  Meta: ["cmd", "command", "super", "superl", "superr", "win", "windows", "winleft", "winright"],
  ControlOrMeta: [],
  Enter: ["return", "kpenter", "numpadenter", "linefeed"],
  Escape: ["esc"],
  Backspace: [],
  Delete: ["del"],
  Insert: ["ins"],
  Tab: [],
  Space: ["spacebar"],
  Home: [],
  End: [],
  PageUp: ["pgup", "prior"],
  PageDown: ["pgdn", "next"],
  ArrowUp: ["up"],
  ArrowDown: ["down"],
  ArrowLeft: ["left"],
  ArrowRight: ["right"],
  CapsLock: [],
  ContextMenu: ["menu", "apps"],
  PrintScreen: ["print", "prtsc"],
  "+": ["plus", "kpadd"],
  "-": ["minus", "kpsubtract"],
  "=": ["equal"],
  ",": ["comma"],
  ".": ["period"],
  "/": ["slash"],
  "\\": ["backslash"],
  ";": ["semicolon"],
  "'": ["apostrophe"],
  "`": ["grave"],
  "[": ["bracketleft"],
  "]": ["bracketright"],
};
const WHITESPACE_KEYS = new Map([
  ["\n", "Enter"],
  ["\r", "Enter"],
  ["\r\n", "Enter"],
  ["\t", "Tab"],
  [" ", "Space"],
]);
const MODIFIERS = ["Control", "ControlOrMeta", "Alt", "Shift", "Meta"];

const KEY_NAMES = new Map(
  Object.entries(KEY_ALIASES).flatMap(([key, aliases]) => [key.toLowerCase(), ...aliases].map((name) => [name, key])),
);

function keyNamed(name: string): string {
  if (/^[!-~]$/.test(name)) return name;
  const plain = name.toLowerCase().replace(/[\s_]/g, "");
  if (/^f([1-9]|1[0-2])$/.test(plain)) return plain.toUpperCase();
  const key = WHITESPACE_KEYS.get(name) ?? KEY_NAMES.get(plain) ?? /^kp(\d)$/.exec(plain)?.[1];
  if (!key) throw new UnusableReply(`There is no key named ${JSON.stringify(name)}.`);
  return key;
}

/** One chord. Several plain keys are refused, since the gate would judge only the last as pressed. */
export function chord(names: readonly string[]): Action {
  const keys = names.map(keyNamed);
  const modifiers = MODIFIERS.filter((modifier) => keys.includes(modifier));
  const plain = keys.filter((key) => !MODIFIERS.includes(key));
  if (keys.length === 0 || plain.length > 1) throw new UnusableReply("Press one key at a time, with any modifiers.");
  // Providers write CTRL+A for the letter's key; to Playwright a capital is the shifted letter.
  const pressed = plain.map((key) => (modifiers.length && key.length === 1 ? key.toLowerCase() : key));
  return { type: "key", keys: [...modifiers, ...pressed].join("+") };
}

/** A chord written as `ctrl+s`, or `ctrl++` for the plus key. */
export const joinedChord = (text: string): Action =>
  chord(text.split(/(?<=[^+])\+/).map((name) => name.trim() || name));

/** A line break or tab in typed text is a key press that can submit a form, so each becomes an action of its own. */
export function typing(text: string): Action[] {
  return text
    .split(/(\r\n|[\r\n\t])/)
    .flatMap((piece, index): Action[] => (index % 2 ? [chord([piece])] : piece ? [{ type: "type", text: piece }] : []));
}
