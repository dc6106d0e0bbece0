import { GENERAL_THINGS } from "../../language/names.ts";
import { fold, isUnspaced, stem } from "../../language/words.ts";
import { distinct, type Scene } from "./scene.ts";
import { has, type Unit } from "./units.ts";

type Setting = Pick<Scene, "text" | "lexicon" | "box">;

const KINDS = new Set([...GENERAL_THINGS, "message", "event", "comment", "cart", "booking", "order", "post", "access"]);
const VALUES = new Set(["email", "account", "url", "file", "id", "name", "quote"]);
const MOST_WORDS = 60;
const LONGEST_PHRASE = 120;

/** A word that is no mere grammar. */
export const isWord = (unit: Unit | undefined): boolean =>
  unit?.kind === "word" && !unit.spent && !unit.cues.length && !unit.value;

const isKind = (unit: Unit, { box }: Setting): boolean =>
  KINDS.has(unit.thing ?? "") || (unit.kind === "word" && box.nouns.has(stem(fold(unit.text))));

/** A number beside a date or a unit says when or how long. */
export const isMeasure = (units: Unit[], index: number): boolean =>
  has(units[index + 1], "unit", "when") || has(units[index - 1], "when");

/** "The 2023 report", "refund 4471". */
const isNumberedName = ({ kind, text, under }: Unit, before?: Unit): boolean =>
  kind === "number" && /^\d{4,}$/.test(text) && (under !== "to" || /^\p{Lu}/u.test(before?.text ?? ""));

/** The units that could tell one thing from another. */
const telling = (units: Unit[]): Unit[] =>
  units.filter((unit, index) => {
    const isDay = unit.kind === "number" && (has(units[index - 1], "when") || has(units[index + 1], "when"));
    return (
      isWord(unit) ||
      isDay ||
      isNumberedName(unit, units[index - 1]) ||
      (VALUES.has(unit.kind) && unit.text.length <= LONGEST_PHRASE)
    );
  });

/** In an unspaced script, neighbouring characters make one word. */
function textsOf(units: Unit[]): string[] {
  const texts: string[] = [];
  for (const [index, { text, start, kind }] of units.entries()) {
    const adjoins = kind === "word" && units[index - 1]?.end === start;
    texts.push(adjoins && isUnspaced(text) && isUnspaced(texts.at(-1) ?? "") ? texts.pop() + text : text);
  }
  return distinct(texts.filter((text) => text.length > 1 || /\d/.test(text)));
}

export const allWords = (units: Unit[]): string[] => textsOf(telling(units));

/** The same, without those that only name a kind of thing. */
export const ownWords = (units: Unit[], setting: Setting): string[] =>
  textsOf(telling(units).filter((unit) => !isKind(unit, setting))).slice(0, MOST_WORDS);

/** A name, which the thing meant must bear: a value, or a word that has a capital inside a sentence. */
export function isName(unit: Unit, setting: Setting): boolean {
  if (unit.kind !== "word") return VALUES.has(unit.kind) && unit.kind !== "url";
  const isInside = /[^\s.!?:]\s+$/.test(setting.text.slice(Math.max(0, unit.start - 4), unit.start));
  const isCapitalised = /^\p{Lu}/u.test(unit.text) && isInside && !setting.lexicon.file.capitals;
  return isCapitalised && isWord(unit) && !unit.role && !isKind(unit, setting);
}

export const hasName = (units: Unit[], setting: Setting): boolean => units.some((unit) => isName(unit, setting));

/** A number that follows a noun names a record ("order 10482"), unless it measures something. */
export function markIds(units: Unit[], setting: Setting): void {
  for (const [index, unit] of units.entries()) {
    if (unit.kind !== "number" || !/^\d+$/.test(unit.text) || isMeasure(units, index)) continue;
    const before = units[index - 1];
    const followsNoun =
      before && !before.spent && before.thing !== "money" && (isKind(before, setting) || before.thing === "bill");
    const goesOn =
      units.slice(Math.max(0, index - 2), index).some(({ kind, text }) => kind === "id" && /^#?\d+$/.test(text)) &&
      (before?.kind === "comma" || has(before, "and"));
    if (followsNoun || goesOn) unit.kind = "id";
  }
}

/** A plural, or a word such as "all". With `onlyKinds`, "the Q3 numbers" are one thing and "the mails" several. */
export function isSeveral(units: Unit[], setting: Setting, onlyKinds = false): boolean {
  const isPlural = (unit: Unit) =>
    isWord(unit) &&
    (unit.thing
      ? !["address", "access", "instructions"].includes(unit.thing) &&
        !(onlyKinds && ["record", "comment"].includes(unit.thing))
      : !/^\p{Lu}/u.test(unit.text) && (!onlyKinds || isKind(unit, setting))) &&
    setting.lexicon.isPlural(fold(unit.text));
  // In "the sales report", the plural is not the thing itself.
  const isHead = (index: number) => !isWord(units[index + 1]) || !units[index + 1]?.thing;
  return units.some(
    (unit, index) =>
      (has(unit, "many") && !has(unit, "it") && !has(units[index + 1], "unit")) || (isPlural(unit) && isHead(index)),
  );
}
