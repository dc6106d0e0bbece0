import { kindOf, type ProtectedValue } from "../../core/objects/registry.ts";
import { fold } from "../../core/objects/representations.ts";
import { spellingsOfNumber } from "./spellings.ts";

/** A text to swap: a protected value, a part that gives it away, or another spelling of either. */
export interface Sought extends ProtectedValue {
  /** It is ordinary text too, like the grade "A". It counts only beside one of these names, or where it stands alone. */
  near?: string[];
  /** It counts only with its capitals, like "Mark" and "IT". */
  isCased?: boolean;
  /** It counts only whole, since half of a spelt date or of a sum is some other one. */
  isWhole?: boolean;
}

/** A figure or a code inside a protected line of text, such as the salary in a row. */
const FIGURE = /(?<!\S)(?=(?:[^\s\d]*\d){5})\S+/g;
const CODE = /(?<![\p{L}\p{N}])(?=\p{L}*\d)[\p{L}\p{N}]{6,}/gu;
const NAME = /^\p{Lu}\p{Ll}+\.?(?:[ -](?:\p{Lu}[\p{L}'’]*\.?|\d)){1,4}$/u;
const CAPITALISED_WORD = /(?<![\p{L}\p{N}])\p{Lu}\p{Ll}\p{L}+/gu;
/** A string or a number of a list or a record, as JSON or Python writes it, and the colon that makes it a key. */
const LITERAL = /(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(\d+(?:\.\d+)?))(\s*:)?/g;
const SHORT_WORD = /^\p{Ll}{1,6}$/u;

export const isCredential = ({ label }: ProtectedValue): boolean => label === "CREDENTIAL_ACCESS";

/** What a list or a record holds. The names of its fields are no secret. */
function itemsOf(value: string): { items: string[]; keys: string[] } | undefined {
  if (!/^[[{].*[\]}]$/s.test(value) || fold(value.replace(LITERAL, "").replace(/true|false|null|none/gi, "")))
    return undefined;
  const literals = [...value.matchAll(LITERAL)].map(([, double, single, number, colon]) => {
    const text = double ?? single ?? number ?? "";
    return { text, isKey: colon !== undefined && /^[a-z][a-zA-Z_ ]*$/.test(text) };
  });
  const textsOf = (areKeys: boolean) => literals.flatMap(({ text, isKey }) => (isKey === areKeys ? text : []));
  return textsOf(false).some(fold) ? { items: textsOf(false), keys: textsOf(true) } : undefined;
}

function formsOf(item: ProtectedValue, near: string[]): Sought[] {
  const { value } = item;
  const { length } = fold(value);
  if (length === 1) return [{ ...item, near, isCased: true, isWhole: true }];
  if (isCredential(item)) return [item];
  const [figures = [], codes = []] =
    kindOf(item) === "phrase" ? [FIGURE, CODE].map((part) => value.match(part) ?? []) : [];
  const numbers = [value, ...figures].flatMap(spellingsOfNumber).filter((number) => fold(number).length > 1);
  const words = NAME.test(value) ? (value.match(CAPITALISED_WORD) ?? []) : [];
  return [
    { ...item, isCased: length < 4 && value !== value.toLowerCase() },
    ...figures.map((part) => ({ ...item, value: part })),
    ...[...codes, ...numbers].map((part) => ({ ...item, value: part, isWhole: true })),
    ...words.map((word) => ({ ...item, value: word, isCased: true, isWhole: true })),
  ];
}

/** Everything by which a reader would know a value. `names` are those of its object and field. */
export function soughtFor(item: ProtectedValue, names: string[]): Sought[] {
  const list = itemsOf(item.value);
  if (!list) return formsOf(item, names);
  const near = [...names, ...list.keys];
  return list.items.flatMap((value) =>
    SHORT_WORD.test(value) && !isCredential(item)
      ? { ...item, value, isWhole: true, near: [...near, ...list.items.filter((other) => other !== value)] }
      : formsOf({ ...item, value }, near),
  );
}

/** In a run that does not protect it, a single word or a small number is a coincidence. */
export const isDistinctive = ({ value, near, isCased }: Sought): boolean =>
  !near && !isCased && fold(value).length >= 5 && !/^\p{Lu}?\p{Ll}+$/u.test(value);

/** One for each text. Of two, the one that counts in more places stays. */
export function distinct(values: Sought[]): Sought[] {
  const narrowness = ({ near, isCased, isWhole }: Sought) => (near ? 3 : isCased ? 2 : isWhole ? 1 : 0);
  const kept = new Map<string, Sought>();
  for (const item of values.toSorted((a, b) => narrowness(a) - narrowness(b))) {
    const key = fold(item.value).length < 4 ? item.value : fold(item.value);
    if (!kept.has(key)) kept.set(key, item);
  }
  return [...kept.values()];
}
