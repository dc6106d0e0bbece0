import type { GuiEvidence } from "../core/describe/gui/evidence.ts";
import { keyNamed, namesIn } from "../core/describe/gui/key-names.ts";
import { entersPassword } from "../core/describe/gui/password.ts";
import { SAVED_PASSWORD } from "../core/describe/http/evidence.ts";
import type { SluiceEvent } from "../core/log/events.ts";

/** One step that wrote into a field: a key, or a whole text. */
export interface Keystroke {
  event: string;
  text: string;
}

/** What went into one field, with nothing else done in between. */
export interface Typing {
  keys: Keystroke[];
  isPassword: boolean;
}

export const textTyped = (keys: Keystroke[]): string => keys.map(({ text }) => text).join("");

const keysOf = (chord: string): string[] =>
  namesIn(chord)
    .map((name) => keyNamed(name) ?? name)
    .filter((name) => name !== "Shift");

/** The text that a step writes, if it writes any. */
function writtenBy({ action }: GuiEvidence): string | undefined {
  if (action.type === "type") return action.text;
  const [key, ...others] = action.type === "key" ? keysOf(action.keys) : [];
  if (key === undefined || others.length) return undefined;
  return key === "Space" ? " " : [...key].length === 1 ? key : undefined;
}

/** A run's typing, field by field. A key that Backspace took back is dropped, unless it went into a password. */
export function typingsOf(events: readonly SluiceEvent[]): Typing[] {
  const typings: Typing[] = [];
  let current: Typing | undefined;
  for (const { id, gui } of events) {
    if (!gui || gui.action.type === "wait" || gui.action.type === "move") continue;
    const text = writtenBy(gui);
    if (text === undefined) {
      const pressed = gui.action.type === "key" ? keysOf(gui.action.keys).join() : undefined;
      if (pressed !== "Backspace" && pressed !== "") current = undefined;
      else if (pressed && !current?.isPassword && current?.keys.at(-1)?.text.length === 1) current.keys.pop();
      continue;
    }
    const isPassword = entersPassword(gui);
    if (current?.isPassword !== isPassword) {
      current = { keys: [], isPassword };
      typings.push(current);
    }
    current.keys.push({ event: id, text });
  }
  return typings;
}

/** Whatever went into a password field, whether or not anything else calls it a secret. */
export function passwordsTyped(events: readonly SluiceEvent[]): string[] {
  const typed = typingsOf(events).flatMap(({ keys, isPassword }) =>
    isPassword ? textTyped(keys).split(/[\t\r\n]/, 1) : [],
  );
  const filled = events
    .flatMap(({ gui }) => gui?.form?.fields ?? [])
    .flatMap(({ type, value, inexact }) => (type === "password" && !inexact && value !== SAVED_PASSWORD ? value : []));
  // A field holds each beginning of its password in turn.
  const isBeginning = (value: string) =>
    [...typed, ...filled].some((other) => other !== value && other.startsWith(value));
  return [...new Set([...typed, ...[...new Set(filled)].filter((value) => !isBeginning(value))])].filter(Boolean);
}
