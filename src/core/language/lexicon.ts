import type { Word } from "./words.ts";
import { wordsIn } from "./words.ts";

/** One file of `requests/`. Its README says what each key means. */
export interface LanguageFile {
  name: string;
  verb: string;
  markers: string;
  capitals?: string;
  endings?: string;
  plural?: string;
  deeds: Record<string, string>;
  wishes?: Record<string, string>;
  things: Record<string, string>;
  roles: Record<string, string>;
  cues: Record<string, string>;
  numbers: string;
  currencies: Record<string, string>;
}

export type Section = "deeds" | "wishes" | "things" | "roles" | "cues" | "numbers" | "currencies";

/** An example that stands at some place of a text. */
export interface Match {
  tag: string;
  /** The positions of its words, which a gap leaves apart. */
  at: number[];
  /** Its first word bears an ending that the example does not. */
  inflected: boolean;
}

interface Example {
  tag: string;
  accented?: boolean;
  rest: { key: string; open: boolean; afterGap: boolean }[];
}

const LONGEST_GAP = 8;
const NONE: Match[] = [];

const listOf = (examples = ""): string[] => examples.split(", ").filter(Boolean);

function numbersOf(list: string): [string, string][] {
  return listOf(list).map((entry, index) => {
    const [, value = `${index + 1}`, word = entry] = /^(\d+) (.+)$/.exec(entry) ?? [];
    return [value, word];
  });
}

/** Examples by their first word, apart from those in which that word may go on. */
type Index = Record<"whole" | "open", Map<string, Example[]>>;

function indexOf(entries: [tag: string, examples: string][]): Index {
  const index: Index = { whole: new Map(), open: new Map() };
  for (const [tag, examples] of entries) {
    for (const text of listOf(examples)) {
      const [first, ...rest] = wordsIn(text).map(({ key, start, end, accented }) => ({
        key,
        accented,
        open: text[end] === "*",
        afterGap: text.slice(0, start).trimEnd().endsWith(".."),
      }));
      const [key, filed] = [first?.key ?? "", first?.open ? index.open : index.whole];
      filed.set(key, [...(filed.get(key) ?? []), { tag, rest, accented: first?.accented }]);
    }
  }
  return index;
}

/** A language's examples, ready to be looked up. */
export class Lexicon {
  readonly file: LanguageFile;
  readonly #sections = new Map<Section, Index>();
  readonly #openings = new Map<Section, Map<string, [example: Example, inflected: boolean][]>>();
  readonly #endings: Partial<Record<Section, string[]>>;

  constructor(file: LanguageFile) {
    this.file = file;
    this.#endings = { deeds: listOf(file.endings), things: listOf(file.plural) };
  }

  /** The examples of a section that start at a word, the longest first. */
  matches(section: Section, words: readonly Word[], start: number): Match[] {
    const openings = this.#opening(section, words[start]?.key ?? "");
    if (!openings.length) return NONE;
    const found = openings.flatMap(([{ tag, rest, accented }, inflected]) => {
      const at = [start];
      for (const { key, open, afterGap } of rest) {
        const from = (at.at(-1) ?? start) + 1;
        const fits = (word: Word) =>
          word.key === key || (open ? word.key.startsWith(key) : this.#bases(section, word.key).includes(key));
        const offset = words.slice(from, from + (afterGap ? LONGEST_GAP : 0) + 1).findIndex(fits);
        if (offset < 0) return [];
        at.push(from + offset);
      }
      return { tag, at, inflected: inflected || (words[start]?.accented === true && !accented) };
    });
    return found.sort((a, b) => b.at.length - a.at.length || Number(a.inflected) - Number(b.inflected));
  }

  /** The tags of a section that stand anywhere in a text, in order. */
  tagsIn(section: Section, words: readonly Word[]): string[] {
    return words.flatMap((_, index) => this.matches(section, words, index)[0]?.tag ?? []);
  }

  isPlural(key: string): boolean {
    return (
      key.length > 3 &&
      !/(?:ss|us|is|as)$/.test(key) &&
      Boolean(this.#endings.things?.some((ending) => key.endsWith(ending)))
    );
  }

  /** What a word may be without its ending: "stopping" may be "stopp", "stoppe" or "stop". */
  #bases(section: Section, key: string): string[] {
    const endings = this.#endings[section]?.filter((ending) => key.length > ending.length + 1 && key.endsWith(ending));
    return (endings ?? []).flatMap((ending) => {
      const base = key.slice(0, -ending.length);
      return [base, `${base}e`, base.replace(/(.)\1$|e$/, "$1"), base.replace(/ie?$/, "y")];
    });
  }

  #opening(section: Section, key: string): [Example, boolean][] {
    const known = this.#openings.get(section) ?? new Map<string, [Example, boolean][]>();
    const remembered = known.get(key);
    if (remembered) return remembered;
    const index =
      this.#sections.get(section) ??
      indexOf(section === "numbers" ? numbersOf(this.file.numbers) : Object.entries(this.file[section] ?? {}));
    this.#sections.set(section, index);
    const openings = (index.whole.get(key) ?? []).map((found): [Example, boolean] => [found, false]);
    for (let length = index.open.size ? Math.min(key.length, 24) : 0; length > 0; length--)
      for (const found of index.open.get(key.slice(0, length)) ?? []) openings.push([found, false]);
    for (const base of new Set(this.#bases(section, key)))
      for (const found of index.whole.get(base) ?? []) openings.push([found, true]);
    if (known.size > 50_000) known.clear();
    this.#openings.set(section, known.set(key, openings));
    return openings;
  }
}
