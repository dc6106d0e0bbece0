import type { Box } from "../../log/geometry.ts";
import type { Call } from "../call.ts";
import { isOnlyAddresses } from "./addresses.ts";
import type { Control } from "./evidence.ts";
import { type FieldKind, kindOfField } from "./field-words.ts";
import type { Row } from "./rows.ts";
import { plain } from "./wording.ts";

/** What was typed into one field. */
export interface Entry {
  key: string;
  caption?: string;
  kind?: FieldKind;
  value: string;
  /** Where the field stood when the typing began. */
  box?: Box;
  /** The text was edited at an unknown place, so `value` may not be what the field holds. */
  unsure?: boolean;
  /** Keys no longer act on the end of `value`. */
  caret?: "moved" | "selected";
}

/** All that one actor has put on the screen and not yet sent. */
export interface Draft {
  entries: Entry[];
  /**
   * Values that an edit seemed to erase. A page may have kept them (a recipient turns into a chip, an undo brings text
   * back), so they stay in the payload, and a whole address among them stays a destination.
   */
  erased: Entry[];
  /** A box was ticked or a field was emptied, which leaves no typed text to show for it. */
  edited?: boolean;
  /** Counts moves of the focus, to tell apart fields that have no caption. */
  visit: number;
  /** The visit in which a shortcut put the focus into the address bar. */
  addressVisit?: number;
  /** What may have been copied, and what may have been pasted. */
  clipboard?: string;
  pasted: string[];
  /** The text that was last clicked or selected. */
  selection?: string;
  /** The terminal line that was last entered, and whether it was refused. */
  command?: { line: string; refused: boolean };
  /** The sink that was just released, which a dialog may now ask about. */
  released?: { id: string; call: Call };
  /** The file that was last clicked, on which a menu or a key acts. */
  chosenFile?: string;
  /** The entry of a list that was selected, or on which a menu was opened. */
  chosenRow?: Row;
}

export const EMPTY_DRAFT: Draft = { entries: [], erased: [], pasted: [], visit: 0 };

const TERMINAL_KEY = "$";
export const ADDRESS_BAR: Control = { text: "", role: "field", origin: "ocr", caption: "Address bar" };

export function entryFor(draft: Draft, control: Control | undefined, inTerminal: boolean): Entry {
  if (draft.addressVisit === draft.visit && !inTerminal)
    return entryFor({ ...draft, addressVisit: undefined }, ADDRESS_BAR, false);
  const caption = inTerminal ? undefined : (control?.caption ?? control?.name);
  const key = inTerminal ? TERMINAL_KEY : plain(caption ?? "") || `#${draft.visit}`;
  const kind = control && !inTerminal ? kindOfField(control) : undefined;
  return draft.entries.find((entry) => entry.key === key) ?? { key, caption, kind, value: "", box: control?.box };
}

export function withEntry(draft: Draft, entry: Entry): Draft {
  const known = draft.entries.some(({ key }) => key === entry.key);
  const entries = known ? draft.entries.map((old) => (old.key === entry.key ? entry : old)) : [...draft.entries, entry];
  return { ...draft, entries };
}

export const withoutEntry = (draft: Draft, { key }: Entry): Draft => ({
  ...draft,
  entries: draft.entries.filter((entry) => entry.key !== key),
});

function emptied(draft: Draft, entry: Entry, value: string): Draft {
  const erased = entry.value && entry.key !== TERMINAL_KEY ? [...draft.erased, entry] : draft.erased;
  return withEntry({ ...draft, erased, edited: true }, { ...entry, value, caret: undefined, unsure: false });
}

export function typed(draft: Draft, entry: Entry, text: string): Draft {
  if (entry.caret === "selected") return emptied(draft, entry, text);
  const unsure = entry.unsure || (entry.caret === "moved" && entry.value !== "");
  // A finished address has become a chip, and the next one stands beside it.
  const separator = isOnlyAddresses(entry.value) && isOnlyAddresses(text) ? ", " : "";
  return withEntry(draft, { ...entry, value: entry.value + separator + text, unsure });
}

/** Backspace, or with `forwards` Delete. */
export function erasedOne(draft: Draft, entry: Entry, forwards: boolean): Draft {
  if (entry.caret === "selected") return emptied(draft, entry, "");
  if (entry.caret === "moved") return withEntry(draft, { ...entry, unsure: true });
  if (forwards || !entry.value) return draft;
  // A mistyped address that is mended is no recipient, so only the text is kept, and only its longest form.
  const kept = entry.key === TERMINAL_KEY || draft.erased.some(({ value }) => value.startsWith(entry.value));
  const erased = kept ? draft.erased : [...draft.erased, { key: entry.key, kind: "own" as const, value: entry.value }];
  return withEntry({ ...draft, erased }, { ...entry, value: entry.value.slice(0, -1) });
}

/** The focus has moved, and with it any selection is gone. */
export const refocused = (draft: Draft): Draft => ({
  ...draft,
  visit: draft.visit + 1,
  entries: draft.entries.map((entry) => (entry.caret === "selected" ? { ...entry, caret: undefined } : entry)),
});

export const sent = (draft: Draft): Draft => ({
  ...draft,
  entries: draft.entries.filter(({ key }) => key === TERMINAL_KEY),
  erased: [],
  pasted: [],
  edited: undefined,
});

/** On a screenshot, an Enter that seemed to send may only have begun a new line, so the recipients are remembered. */
export const probablySent = (draft: Draft): Draft => ({
  ...sent(draft),
  erased: formEntries([...draft.erased, ...draft.entries]).filter(({ value }) => isOnlyAddresses(value)),
});

/** What a submit could carry. A search, an address bar and a terminal line are part of no form. */
export const formEntries = (entries: Entry[]): Entry[] =>
  entries.filter(
    ({ key, kind, value }) => value.trim() && key !== TERMINAL_KEY && kind !== "search" && kind !== "address-bar",
  );

export const isDrafted = (draft: Draft): boolean => formEntries(draft.entries).length + draft.pasted.length > 0;

/** Anything at all was typed or pasted, even if it seems to be gone. */
export const hasInput = ({ entries, erased, pasted }: Draft): boolean =>
  entries.some(({ key, value }) => value && key !== TERMINAL_KEY) || erased.length + pasted.length > 0;
