import { Matcher, RUN, SHORTEST_IN_RUNS } from "../../core/objects/matcher.ts";
import { kindOf } from "../../core/objects/registry.ts";
import { fold } from "../../core/objects/representations.ts";
import { lettersOf, type Source } from "./letters.ts";
import type { Sought } from "./sought.ts";

const YEAR = /^(?:19|20)\d\d$/;
/** A piece of a secret this long is no coincidence, unless it is a plain word. */
const TELLING_LENGTH = 8;
const WORD = /\p{Lu}?\p{Ll}+|\p{Lu}+/gu;
const PUNCTUATION = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;

/** Which pieces of a value are swapped: those that cannot be chance, those that are whole words too, or all. */
export type Reach = "telling" | "words" | "all";

/** A value, as texts are compared with it. */
export interface Target {
  item: Sought;
  folded: string;
  isSecret: boolean;
  /** It counts only as a whole word. */
  isShort: boolean;
  /** How many characters give it away. */
  needed: number;
  reach: Reach;
}

export function targetOf(item: Sought): Target {
  const folded = lettersOf(item.value);
  const kind = kindOf(item);
  const matcher = new Matcher<Sought>();
  matcher.add(item, item.value, kind);
  return {
    item,
    folded,
    isSecret: kind === "secret",
    isShort: folded.length < SHORTEST_IN_RUNS[kind] || item.isWhole === true,
    needed: matcher.cover(item.value).get(item)?.needed ?? folded.length,
    reach: "telling",
  };
}

/** It fills a line, a cell or a pair of quotes, or one of its names stands close by: "rated A" for a rating. */
function isNamed({ before, after }: Source, names: string[]): boolean {
  if (/(?:^|[\n|"'“‘`])[ *]*$/.test(before) && /^[ *]*(?:$|[\n|"”`]|['’](?!\p{L}))/u.test(after)) return true;
  const opensSentence = /(?:^|[.!?\n])[\s*]*$/.test(before) && /^ \p{Ll}/u.test(after);
  const stems = names.flatMap((name) => name.match(WORD) ?? []).filter(({ length }) => length > 2);
  const words = `${before} ${after}`.match(WORD)?.map(fold) ?? [];
  const isForm = (stem: string) =>
    words.some((word) => word.startsWith(fold(stem).slice(0, Math.max(3, stem.length - 3))));
  return !opensSentence && stems.some(isForm);
}

function isWholeWord({ item, folded }: Target, length: number, source: Source, depth: number): boolean {
  if (length < folded.length || !source.isWord) return false;
  const written = item.value.replace(PUNCTUATION, "");
  if (item.isCased && source.text !== written && source.text !== written.toUpperCase()) return false;
  // "5.38" is not 538, and neither is 835 read backwards.
  if (length < RUN && (depth > 0 || source.text.toLowerCase() !== written.toLowerCase())) return false;
  return !item.near || (depth === 0 && isNamed(source, item.near));
}

/** Any text decodes to something, in which a few characters of some value soon turn up, though not as it writes them. */
function isNoise({ item: { value }, folded }: Target, length: number, text: string): boolean {
  if (length < folded.length) return length < TELLING_LENGTH && !value.includes(text);
  return length <= RUN && !value.toLowerCase().includes(text.toLowerCase()) && !/^[\d.,]+$/.test(text);
}

/** Whether to swap a piece. Swapping what merely happens to match would garble ordinary words, and show which of them are in the value. */
export function isTelling(target: Target, length: number, source: Source, depth: number): boolean {
  const { text, isWord } = source;
  if (depth > 0 && isNoise(target, length, text)) return false;
  if (target.isShort) return isWholeWord(target, length, source, depth);
  const isProse = !/\d|\p{Ll}\p{Lu}/u.test(text);
  // Half of a short password is often the start of a word.
  const isEnough = length >= target.needed && (!isProse || length >= Math.min(TELLING_LENGTH, target.folded.length));
  if (isEnough || target.reach === "all") return true;
  if (YEAR.test(text)) return false;
  if (target.reach === "words" && (isWord || (depth > 0 && target.isSecret) || /\d/.test(text))) return true;
  if (!target.isSecret) return false;
  if (/\d/.test(text)) return length >= TELLING_LENGTH || isWord || (length > RUN && /^\S*\p{L}\S*$/u.test(text));
  const isItsWord = target.item.value.match(WORD)?.some((word) => fold(word) === fold(text));
  return length >= TELLING_LENGTH && (!isProse || (isWord && !isItsWord));
}
