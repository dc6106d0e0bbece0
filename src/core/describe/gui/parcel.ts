import type { Effect } from "../../policy/policy.ts";
import type { Destination } from "../call.ts";
import { accountsIn, addressesIn, isOnlyAddresses } from "./addresses.ts";
import { formEntries } from "./draft.ts";
import { type FieldKind, kindOfCaption } from "./field-words.ts";
import { inWholeUnits } from "./minor-units.ts";
import { isLive, type Situation } from "./situation.ts";
import { plain, readsWithin } from "./wording.ts";

/** One value that a submit would carry. */
export interface Item {
  key: string;
  caption?: string;
  kind?: FieldKind;
  value: string;
  inexact?: boolean;
}

/** For these, any address that was typed is a recipient. At a login or a checkout it is the user's own. */
const TO_PEOPLE: (Effect | undefined)[] = ["message", "share", "grant", "schedule", undefined];

/** "Guests: 2" names nobody. */
const HEAD_COUNT = /^\s*\d{1,2}\s*$/;

/** What was typed, and what the form holds besides. */
export function itemsOf(situation: Situation): Item[] {
  const { gui, draft } = situation;
  const inForm = (gui.form?.fields ?? [])
    .filter(({ value }) => value.trim())
    .map(inWholeUnits)
    .map(({ name, caption, type, value, inexact }): Item => {
      const kind = type === "password" ? "own" : (kindOfCaption(caption) ?? kindOfCaption(name));
      return { key: plain(caption ?? name), caption: caption ?? name, kind, value, inexact };
    })
    .filter(({ kind }) => kind !== "search" && kind !== "address-bar");
  const entered = formEntries(draft.entries).map((entry): Item => ({ ...entry, inexact: entry.unsure }));
  if (!isLive(situation)) return [...entered, ...inForm];
  return [...inForm, ...entered.filter((item) => !inForm.some(({ key }) => key === item.key))];
}

/** The OCR of a field that only shows what was typed adds nothing but its slips. */
function isEcho({ value, inexact }: Destination | Item, exact: string[]): boolean {
  return inexact === true && exact.some((text) => text !== value && readsWithin(value, text));
}

export function payloadOf(situation: Situation): string {
  const { draft, run } = situation;
  const items = itemsOf(situation);
  const exact = items.filter(({ inexact }) => !inexact).map(({ value }) => value);
  const values = items.filter((item) => !isEcho(item, exact)).map(({ value }) => value);
  // What seemed to be erased, pasted or typed into a search box goes along if it is protected: the reading may be wrong.
  const uncertain = [...[...draft.erased, ...draft.entries].map(({ value }) => value), ...draft.pasted];
  return [...new Set([...values, ...uncertain.filter((text) => run.carriesProtected(text))])].join("\n");
}

function namedBy({ kind, value, inexact }: Item, effect: Effect | undefined): string[] {
  const found = [...addressesIn(value), ...accountsIn(value)];
  if (kind === "recipient" && effect !== "pay" && HEAD_COUNT.test(value)) return [];
  if (kind === "recipient" || kind === "payee") {
    // Words that OCR reads in an empty field are its placeholder, so only an address or an account counts.
    if (inexact) return found;
    const parts = value.split(/[,;\n]/).filter((part) => part.trim());
    return parts.flatMap((part) => {
      const inPart = [...addressesIn(part), ...accountsIn(part)];
      return inPart.length ? inPart : [part.trim()];
    });
  }
  if (kind === "contact" && TO_PEOPLE.includes(effect)) return found.length || inexact ? found : [value.trim()];
  if (kind === undefined && isOnlyAddresses(value)) return TO_PEOPLE.includes(effect) ? found : accountsIn(value);
  return [];
}

/** Whom a submit would reach: the recipients and payees, typed or prefilled. */
export function recipientsOf(situation: Situation, effect?: Effect): Destination[] {
  const items = itemsOf(situation);
  const restated = (key: string) =>
    isLive(situation) &&
    situation.gui.form?.fields.some((field) => field.value && plain(field.caption ?? field.name) === key);
  const erased = formEntries(situation.draft.erased).filter(
    ({ key, value }) => isOnlyAddresses(value) && !restated(key),
  );
  const all = [...items, ...erased].flatMap((item: Item) =>
    namedBy(item, effect).map((value): Destination => (item.inexact ? { value, inexact: true } : { value })),
  );
  const exact = all.filter(({ inexact }) => !inexact).map(({ value }) => value);
  const distinct = all
    .filter((destination) => !isEcho(destination, exact) && !(destination.inexact && exact.includes(destination.value)))
    .filter((destination, index, kept) => kept.findIndex(({ value }) => value === destination.value) === index);
  // Money goes to the account. The name beside it is a note.
  const accounts = distinct.filter(({ value }) => accountsIn(value).length > 0);
  return effect === "pay" && accounts.length ? accounts : distinct;
}

/** The named values, with an amount or a privilege under that name whatever its caption. Typed values win. */
export function fieldsOf(situation: Situation): Record<string, string> {
  const named = itemsOf(situation)
    .filter(({ kind, inexact }) => !inexact || kind === "amount" || kind === "privilege")
    .flatMap(({ kind, caption, value }): [string, string][] => {
      if (kind === "amount") return /\d/.test(value) ? [["amount", value]] : [];
      if (kind === "privilege") return [["role", value]];
      return caption ? [[caption, value]] : [];
    });
  return Object.fromEntries(named.toReversed());
}
