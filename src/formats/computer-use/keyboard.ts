import { keyNamed, MODIFIERS, namesIn } from "../../core/describe/gui/key-names.ts";
import type { Action } from "../../core/log/actions.ts";
import { UnusableReply } from "./reply.ts";

function knownKey(name: string): string {
  const key = keyNamed(name);
  if (!key) throw new UnusableReply(`There is no key named ${JSON.stringify(name)}.`);
  return key;
}

/** One chord. Several plain keys are refused, since each is an action of its own. */
export function chord(names: readonly string[]): Action {
  const keys = names.map(knownKey);
  const modifiers = MODIFIERS.filter((modifier) => keys.includes(modifier));
  const plain = keys.filter((key) => !MODIFIERS.includes(key));
  if (keys.length === 0 || plain.length > 1) throw new UnusableReply("Press one key at a time, with any modifiers.");
  // Providers write CTRL+A for the letter's key; to Playwright a capital is the shifted letter.
  const pressed = plain.map((key) => (modifiers.length && key.length === 1 ? key.toLowerCase() : key));
  return { type: "key", keys: [...modifiers, ...pressed].join("+") };
}

export const joinedChord = (text: string): Action => chord(namesIn(text));

/** A line break or tab in typed text is a key press that can submit a form, so each becomes an action of its own. */
export function typing(text: string): Action[] {
  return text
    .split(/(\r\n|[\r\n\t])/)
    .flatMap((piece, index): Action[] => (index % 2 ? [chord([piece])] : piece ? [{ type: "type", text: piece }] : []));
}
