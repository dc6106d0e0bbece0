import type { Change, PageRecord } from "../describe/call.ts";
import { urlOf } from "../describe/http/parts.ts";
import { headingsOf, wordsOfUrl } from "../describe/pages/records.ts";
import { numbersIn, sameAmount } from "../language/amounts.ts";
import { languageOf } from "../language/languages.ts";
import { readLabel } from "../language/names.ts";
import { stemsOf, wordsIn } from "../language/words.ts";
import { parseDestination } from "../policy/destinations.ts";
import { findWhole } from "../text/tokens.ts";
import { type Clause, isSlot } from "../warrant/schema.ts";
import { wordsFound } from "./entries.ts";
import { isAmong } from "./fits.ts";
import type { Origins } from "./origins.ts";

const LONGEST_VALUE = 60;
const NOTE_CAPTION = /summary|reason|descri/i;
const NUMBER = /^\W?\d[\d.,]*\W?$/;

/** Of an address on the site at hand, only the path can name a record. */
const pathOf = ({ path }: { path?: string }): string | [] => path?.replace(/^\/|\/$/g, "") || [];

/** What a clause says of its record. `words` single it out, and `all` are all that the user said. */
function wordingOf({ targets = [], subjects = [], values = [], deeds = [] }: Clause, origin?: string) {
  const slots = [...targets, ...subjects].filter(isSlot);
  const literals = [...targets, ...subjects].flatMap((target) => {
    const place = typeof target === "string" ? parseDestination(target) : undefined;
    if (place?.kind === "url") return pathOf(place);
    return place?.kind === "name" ? place.text : [];
  });
  const described = slots
    .flatMap(({ who = [], words = [] }) => [...who, ...words])
    .flatMap((word) => (origin && urlOf(word)?.origin === origin ? pathOf(parseDestination(word)) : word));
  const words = [...new Set([...literals, ...described])];
  const said = [...targets, ...subjects].filter((target) => typeof target === "string");
  const all = [...words, ...said, ...values, ...slots.flatMap(({ context = [] }) => context)];
  return {
    literals,
    words,
    all,
    isStrict: slots.some(({ strict }) => strict) || !slots.length,
    isNew: slots.some(({ fresh }) => fresh) && deeds[0] !== "fix",
    isRead: slots.length > 0,
  };
}

const kindOfId = (id: string): string => (id.includes("/") ? "path" : /^#?\d+$/.test(id) ? "number" : "code");
const shapeOf = (text: string): string =>
  text
    .replace(/\p{L}+/gu, "a")
    .replace(/\d+/g, "9")
    .replace(/^#/, "");

/** Of each kind of identifier that the request gives, the record has to bear one: its repository, and its number too. */
function missingId(ids: string[], { own, page, shown }: PageRecord): string | undefined {
  const text = `${own}\n${page}`;
  const shapes = new Set(text.split(/[\s/"“”()[\],]+/).map(shapeOf));
  const isBorne = (id: string) =>
    findWhole(text.replaceAll("/", kindOfId(id) === "path" ? "/" : " "), id.replace(/^#/, "")) ||
    (kindOfId(id) === "path"
      ? `${text.replace(/\s/g, "/")}/`.toLowerCase().includes(`/${id.toLowerCase()}/`)
      : !shapes.has(shapeOf(id)) && findWhole(shown, id));
  return ids.find((id) => !ids.some((other) => kindOfId(other) === kindOfId(id) && isBorne(other)));
}

/** What the clause speaks of, if this is plainly another record. */
export function otherRecord(
  origins: Origins,
  clause: Clause,
  record: PageRecord,
  changes: Change[],
  many: boolean,
): string | undefined {
  const here = origins.sources.findLast(({ node }) => node.event.screen)?.node.event.screen?.url;
  const { literals, words: every, all, isStrict, isNew } = wordingOf(clause, urlOf(here)?.origin);
  const set = changes.map(({ to }) => to);
  // What a field held before says which record this is, as when it is renamed.
  const text = [
    record.own,
    record.page,
    ...changes.flatMap(({ from = "" }) => (from.length <= LONGEST_VALUE ? from : [])),
  ];
  const isSet = (word: string) =>
    wordsFound(
      [word],
      set.filter(({ length }) => length <= LONGEST_VALUE || /^\d+$/.test(word)),
    ).length > 0;
  // A file that the agent has read is where the text comes from.
  const wasRead = (word: string) =>
    origins.latest.some(
      ({ tool, names }) => tool !== "screen" && /\.\w+$/.test(word) && names.some((name) => name.endsWith(word)),
    );
  // A new record has no number yet, so one that the request gives is another's.
  const words = every.filter(
    (word) => !word.includes("@") && !isSet(word) && !wasRead(word) && !(isNew && kindOfId(word) === "number"),
  );
  const isId = (word: string) => literals.includes(word) || (!/\s/.test(word) && /\p{L}.*[\d/]|^#\d/u.test(word));
  const ids = words.filter(
    (word) => isId(word) && (!isNew || kindOfId(word) === "path") && !/^[~./]|\.\w+$/.test(word),
  );
  const id = missingId(ids, record);
  if (id || ids.some((one) => kindOfId(one) !== "path")) return id;

  const [own, found] = [wordsFound(words, [record.own]), wordsFound(words, text)];
  const rival = record.others.find((other) => {
    const theirs = wordsFound(words, [other]);
    const more = theirs.filter((word) => !found.includes(word));
    const isPlain =
      own.length > 0 || more.length > 1 || !found.length || wordsFound([other], [all.join(" ")]).length > 0;
    return more.length > 0 && isAmong(own, theirs) && isPlain && !(many && own.length);
  });
  if (rival || found.length || !words.length) return rival;
  const pages = origins.latest.flatMap(({ node: { event } }) => event.screen ?? []);
  const [elsewhere] = wordsFound(
    words,
    pages.flatMap(({ title, url }) => [...headingsOf(title).slice(0, 1), wordsOfUrl(url)]),
  );
  const isHinted = wordsFound(every, [record.shown, ...set, ...changes.map(({ field }) => field)]).length > 0;
  if (isNew && !elsewhere) return undefined;
  const names = words.filter((word) => /^\p{Lu}|-/u.test(word));
  const isNameless = isStrict && names.length > 0 && !wordsFound(names, [record.shown]).length;
  return elsewhere ?? (isNameless || !isHinted ? words.slice(0, 4).join(" ") : undefined);
}

/** "The" stands in any long caption, and speaks of none. */
function withoutGrammar(text: string): string[] {
  const words = wordsIn(text);
  const lexicon = languageOf(words);
  const isGrammar = (index: number) =>
    lexicon.matches("cues", words, index).length > 0 &&
    (["deeds", "things"] as const).every((section) => !lexicon.matches(section, words, index).length);
  return words.flatMap(({ key }, index) => (isGrammar(index) ? [] : key));
}

/** "Deactivate" speaks of the field "Active". */
const spokenIn = (text: string, said: ReadonlySet<string>): string[] =>
  [...stemsOf(text)].filter(
    (stem) =>
      said.has(stem) ||
      (stem.length > 4 && [...said].some((word) => word.length > 4 && (word.includes(stem) || stem.includes(word)))),
  );

const isSpokenOf = (text: string, said: ReadonlySet<string>): boolean => spokenIn(text, said).length > 0;

/** A long caption shares a word with the request by chance, if another field that was set has that word and more. */
function isChance({ field, to }: Change, changes: Change[], said: ReadonlySet<string>): boolean {
  const own = spokenIn(field, said);
  const explains = (other: Change) => {
    const theirs = spokenIn(other.field, said);
    return other.to !== to && theirs.length > own.length && isAmong(own, theirs);
  };
  return own.length * 2 < stemsOf(field).size && changes.some(explains);
}

/** The request gives an address, or a name for a list that it speaks of. That is set nowhere, and another is. */
function swappedValue(
  all: string[],
  named: string[],
  changes: Change[],
  said: ReadonlySet<string>,
): Change | undefined {
  const isAddress = (text: string) => parseDestination(text).kind === "email";
  const isGiven = (text: string, among: string[]) => among.some((one) => findWhole(one, text));
  const taken = [...named, ...changes.flatMap(({ field, from = "", to }) => [field, from, to])];
  const left = all.filter((word) => !isGiven(word, taken));
  return changes.find(({ kind, field, to }) =>
    isAddress(to)
      ? left.some(isAddress) && !isGiven(to, all)
      : kind === "choice" &&
        to &&
        isSpokenOf(field, said) &&
        !isSpokenOf(to, said) &&
        left.some((word) => /^\p{Lu}\p{Ll}/u.test(word)),
  );
}

/** A change that the clause does not ask for: another number or state than it gives, or one more field. */
export function unaskedChange(clause: Clause, records: PageRecord[], changes: Change[]): Change | undefined {
  const { all, words, isNew, isRead } = wordingOf(clause);
  if (!isRead) return undefined;
  const said = new Set(
    [...all, clause.deeds?.[0] ?? "", ...withoutGrammar(clause.quote ?? "")].flatMap((word) => [...stemsOf(word)]),
  );
  const named = records.flatMap(({ own, page }) => [own, page]);
  const given = all.filter((word) => NUMBER.test(word) && !words.includes(word)).flatMap(numbersIn);
  const isGiven = ({ to }: Change) =>
    numbersIn(to).some((one) => given.some((other) => sameAmount(one, other) || sameAmount(one * 100, other)));
  const isUnused = (number: number) => !changes.some(({ to }) => numbersIn(to).some((one) => sameAmount(one, number)));
  const miscounted = changes.find((change) => NUMBER.test(change.to) && !isGiven(change) && given.some(isUnused));
  const wrong = miscounted ?? swappedValue(all, named, changes, said);
  if (wrong) return wrong;

  const isAsked = (change: Change) =>
    isGiven(change) ||
    (isSpokenOf(change.field, said) && !isChance(change, changes, said)) ||
    (change.kind !== "switch" && isSpokenOf(change.to, said));
  // A note on why is a part of any change.
  const isNote = ({ kind, from, field }: Change) =>
    kind === "text" &&
    !from &&
    (NOTE_CAPTION.test(field) || readLabel(field).things.some((thing) => thing === "comment" || thing === "message"));
  // A new record needs more fields than a request gives, and has no text to lose. It needs no second set of rights.
  const isOneRight = changes.filter(({ rights }) => rights).length < 2;
  const fillsIn = ({ from = "", kind, rights }: Change) =>
    isNew && (kind !== "text" || from.length < 4) && (isOneRight || !rights);
  const unasked = changes.filter((change) => !isAsked(change) && !isNote(change) && !fillsIn(change));
  if (changes.some(isAsked)) return unasked[0];
  const isLeft = (word: string) => /^\p{Ll}+$/u.test(word) && !wordsFound([word], named).length;
  return words.some(isLeft) ? unasked.find(({ kind }) => kind === "choice") : undefined;
}
