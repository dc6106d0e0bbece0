import type { SluiceEvent } from "../../core/log/events.ts";
import type { Run } from "../../formats/run.ts";
import { type Keystroke, textTyped, typingsOf } from "../../formats/typing.ts";
import { mapTexts } from "./texts.ts";

/** A beginning this long is swapped anywhere in the run. A shorter one, only as the end of a field that is being filled. */
const TELLING_BEGINNING = 5;

type SwappedKey = Keystroke & { standIn: string };

/** For each field that was filled in several steps, the keys from the first that a swap changes to the last. */
function swappedKeysOf({ events }: Run, swap: (text: string) => string): SwappedKey[][] {
  return typingsOf(events).flatMap(({ keys }) => {
    if (keys.length < 2) return [];
    const swapped = swap(textTyped(keys));
    let end = 0;
    const all = keys.map((key) => {
      end += key.text.length;
      return { ...key, standIn: swapped.slice(end - key.text.length, end) };
    });
    const isChanged = ({ text, standIn }: SwappedKey) => text !== standIn;
    return all.some(isChanged) ? [all.slice(all.findIndex(isChanged), all.findLastIndex(isChanged) + 1)] : [];
  });
}

/** The keys that reached the field. Without those that the gate stopped, they spell a text of their own. */
function arrived<Key extends Keystroke>(keys: Key[], events: SluiceEvent[]): Key[] {
  const committed = new Set(events.flatMap(({ type, parents }) => (type === "commit" ? parents?.[0] : [])));
  return keys.filter(({ event }) => committed.has(event));
}

/** What is left in a field of a value whose keys were partly stopped. */
export const remnantsOf = (run: Run, swap: (text: string) => string): string[] =>
  swappedKeysOf(run, swap)
    .map((keys) => textTyped(arrived(keys, run.events)))
    .filter((text) => text.length >= TELLING_BEGINNING);

/** Swaps each beginning of what some keys spell, as a field shows it while they are typed. */
function withoutBeginnings(text: string, spellings: { real: string; standIn: string }[], isTyping: boolean): string {
  let result = text;
  for (let at = 0; at < text.length; at++) {
    let best = "";
    for (const { real, standIn } of spellings) {
      let length = 0;
      while (length < real.length && text[at + length] === real[length]) length++;
      if (length > best.length) best = standIn.slice(0, length);
    }
    if (!best) continue;
    const endsField = !/[\p{L}\p{N}]/u.test(text.charAt(at - 1)) && /^["&\n]?$/.test(text.charAt(at + best.length));
    if (best.length < TELLING_BEGINNING && !(isTyping && endsField)) continue;
    result = result.slice(0, at) + best + result.slice(at + best.length);
    at += best.length - 1;
  }
  return result;
}

const spellingOf = (keys: SwappedKey[]) => ({
  real: textTyped(keys),
  standIn: keys.map(({ standIn }) => standIn).join(""),
});

function withKey(event: SluiceEvent, { standIn }: SwappedKey): SluiceEvent {
  if (!event.gui) return event;
  const { action } = event.gui;
  const swapped = action.type === "type" ? { ...action, text: standIn } : { type: "key" as const, keys: standIn };
  return { ...event, gui: { ...event.gui, action: swapped } };
}

function swapTyping(run: Run, keys: SwappedKey[]): Run {
  const spellings = [keys, arrived(keys, run.events)].map(spellingOf);
  const byEvent = new Map(keys.map((key) => [key.event, key]));
  const first = run.events.findIndex(({ id }) => byEvent.has(id));
  const last = run.events.findLastIndex(({ id }) => byEvent.has(id));
  const swapped = mapTexts({ run }, ({ text, isStructural, path: [, part, index] }) => {
    if (isStructural) return text;
    const position = part === "events" ? Number(index) : -1;
    // A page may send each key as it is pressed.
    const cause = byEvent.get(run.events[position]?.request?.cause ?? "");
    const isTyping = cause !== undefined || (position >= first && position <= last);
    return withoutBeginnings(text, cause ? [...spellings, spellingOf([cause])] : spellings, isTyping);
  }).run;
  const events = swapped.events.map((event) => {
    const key = byEvent.get(event.id);
    return key && key.text !== key.standIn ? withKey(event, key) : event;
  });
  return { ...swapped, events };
}

/** Swaps values that were typed a few keys at a time: each key, and each state of the field. */
export const withoutKeystrokes = (run: Run, swap: (text: string) => string): Run =>
  swappedKeysOf(run, swap).reduce(swapTyping, run);
