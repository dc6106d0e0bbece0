import { memoize } from "../text/memo.ts";
import { matchesOf, type Range, rangeOf } from "../text/range.ts";
import { fold, viewsOf } from "./representations.ts";
import { type Spelling, spellingOf } from "./spellings.ts";

export const RUN = 4;
/** The views of a text are about this many times its size. */
const VIEWS_SIZE = 8;
/** A phrase is found when nearly all of it is there; half of one would be found in any long text. */
const SHARE = { secret: 0.5, phrase: 0.9, words: 1 };
export const SHORTEST_IN_RUNS = { secret: 6, phrase: 8, words: Number.POSITIVE_INFINITY };

/** How much of a value gives it away: half of a `secret`, nearly all of a `phrase`, and `words` only as they are. */
export type Kind = keyof typeof SHARE;

interface Entry<T> {
  item: T;
  folded: string;
  /** How many of its characters must be covered. */
  needed: number;
  /** Of a value that counts only whole, and only when it is written so. */
  spelling?: Spelling;
}

/** For each value that a text touches, which of its characters are covered. */
export type Coverage<T> = Map<T, { covered: Uint8Array; needed: number; through: string[] }>;

export type Located<T> = Range & { item: T; through: string[] };

const SIEVE_SIZE = 4096;

/** A rolling hash: after each character, it depends on the last four alone. */
const rolled = (hash: number, code: number): number => ((hash << 3) ^ code) & (SIEVE_SIZE - 1);

export const countOf = (covered: Uint8Array): number => covered.reduce((sum, bit) => sum + bit, 0);

const foldedViewsOf = memoize(
  (text) => viewsOf(text).map(({ text, through }) => ({ text, through, folded: fold(text) })),
  VIEWS_SIZE,
);

const isAsciiAlphanumeric = (code: number): boolean =>
  (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);

/** Maps a stretch of the folded text back to the original. The offsets are worked out on first use. */
function unfolder(text: string): (start: number, end: number) => Range {
  const offsets: number[] = [];
  return (start, end) => {
    if (!offsets.length) {
      let offset = 0;
      for (const character of text) {
        const code = character.charCodeAt(0);
        const width = code < 0x80 ? Number(isAsciiAlphanumeric(code)) : fold(character).length;
        for (let copy = 0; copy < width; copy++) offsets.push(offset);
        offset += character.length;
      }
    }
    return { start: offsets[start] ?? 0, end: (offsets[end - 1] ?? text.length - 1) + 1 };
  };
}

function pushTo<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** What a folded text shares with the values. */
interface Scan<T> {
  wholes: { entry: Entry<T>; position: number }[];
  /** Where the other runs start. Siblings often share a prefix, and sending one whole does not send half of the other. */
  loose: number[];
}

/** Finds many values at once, in pieces and through encodings, in time that does not grow with their number. */
export class Matcher<T> {
  readonly #entries = new Map<string, Entry<T>[]>();
  /** The lengths of the values that open with a run. */
  readonly #lengths = new Map<string, number[]>();
  readonly #runs = new Map<string, { entry: Entry<T>; at: number }[]>();
  /** The hashes of the runs. Most positions of a text are passed over on this, without cutting a string. */
  #sieve?: Uint8Array;
  /** Values shorter than a run. */
  readonly #tiny: Entry<T>[] = [];
  #leastNeeded = Number.POSITIVE_INFINITY;

  get isEmpty(): boolean {
    return this.#entries.size === 0 && this.#tiny.length === 0;
  }

  add(item: T, value: string, kind: Kind): void {
    const { folded, spelling } = spellingOf(value, kind);
    if (!folded) return;
    const isInRuns = folded.length >= SHORTEST_IN_RUNS[kind];
    const needed = isInRuns ? Math.ceil(folded.length * SHARE[kind]) : folded.length;
    const entry = { item, folded, needed, spelling: isInRuns ? undefined : spelling };
    if (folded.length < RUN) {
      this.#tiny.push(entry);
      return;
    }
    pushTo(this.#entries, folded, entry);
    const opening = folded.slice(0, RUN);
    if (!this.#lengths.get(opening)?.includes(folded.length)) pushTo(this.#lengths, opening, folded.length);
    if (isInRuns) this.#leastNeeded = Math.min(this.#leastNeeded, needed);
    this.#sieve ??= new Uint8Array(SIEVE_SIZE);
    for (let at = 0; at + RUN <= (isInRuns ? folded.length : RUN); at++) {
      const run = folded.slice(at, at + RUN);
      if (isInRuns) pushTo(this.#runs, run, { entry, at });
      this.#sieve[run.split("").reduce((hash, unit) => rolled(hash, unit.charCodeAt(0)), 0)] = 1;
    }
  }

  /** What the texts together cover of each value, in any representation. */
  cover(...texts: string[]): Coverage<T> {
    const coverage: Coverage<T> = new Map();
    if (this.isEmpty) return coverage;
    const mark = ({ item, folded, needed }: Entry<T>, at: number, length: number, through: string[]): void => {
      const state = coverage.get(item) ?? { covered: new Uint8Array(folded.length), needed, through };
      coverage.set(item, state);
      state.covered.fill(1, at, at + length);
    };
    const seen = new Set<string>();
    for (const { text, folded, through } of texts.flatMap(foldedViewsOf)) {
      const { wholes, loose } = this.#scan(text, folded, through.length > 0);
      for (const { entry } of wholes) mark(entry, 0, entry.folded.length, through);
      for (const position of loose) {
        const run = folded.slice(position, position + RUN);
        if (!seen.has(run)) for (const { entry, at } of this.#runs.get(run) ?? []) mark(entry, at, RUN, through);
        seen.add(run);
      }
    }
    return coverage;
  }

  /** Where values stand in the text. An encoded one is located as the whole word that holds it. */
  locate(text: string): Located<T>[] {
    if (this.isEmpty) return [];
    const found = this.#locateIn(text, fold(text), []);
    for (const word of matchesOf(text, /[^\s"'<>,;()[\]{}]{8,}/g)) {
      if (/^\p{L}[\p{Ll}-]*[.:!?]?$/u.test(word[0])) continue;
      const located = foldedViewsOf(word[0]).flatMap((view) => this.#locateIn(view.text, view.folded, view.through));
      const seen = new Set<T>();
      for (const { item, through } of located) {
        if (through.length && !seen.has(item)) found.push({ item, through, ...rangeOf(word) });
        seen.add(item);
      }
    }
    return found;
  }

  #locateIn(text: string, folded: string, through: string[]): Located<T>[] {
    const { wholes, loose } = this.#scan(text, folded, through.length > 0);
    const stretches = new Map<Entry<T>, Range[]>();
    for (const position of this.#inLongChains(loose)) {
      for (const { entry } of this.#runs.get(folded.slice(position, position + RUN)) ?? []) {
        const last = stretches.get(entry)?.at(-1);
        if (last && position < last.end) last.end = position + RUN;
        else pushTo(stretches, entry, { start: position, end: position + RUN });
      }
    }
    const unfolded = unfolder(text);
    const found = wholes.map(({ entry: { item, folded, spelling }, position }) => {
      const range = unfolded(position, position + folded.length);
      return { item, through, ...(spelling?.(text, range) ?? range) };
    });
    for (const [{ item, needed }, ranges] of stretches) {
      for (const { start, end } of ranges)
        if (end - start >= needed) found.push({ item, through, ...unfolded(start, end) });
    }
    return found;
  }

  /** Those positions whose runs overlap into a stretch that is long enough to give some value away. */
  #inLongChains(positions: number[]): number[] {
    const chains: number[][] = [];
    for (const position of positions) {
      const chain = chains.at(-1);
      if (chain && position < (chain.at(-1) ?? 0) + RUN) chain.push(position);
      else chains.push([position]);
    }
    return chains.filter((chain) => (chain.at(-1) ?? 0) + RUN - (chain[0] ?? 0) >= this.#leastNeeded).flat();
  }

  #scan(text: string, folded: string, isDecoded: boolean): Scan<T> {
    const scan: Scan<T> = { wholes: [], loose: [] };
    const unfolded = unfolder(text);
    const standsAt = (entry: Entry<T>, position: number): boolean => {
      if (entry.spelling && !entry.spelling(text, unfolded(position, position + entry.folded.length))) return false;
      scan.wholes.push({ entry, position });
      return true;
    };
    // Decoding ordinary text yields noise, in which a value of two or three characters would turn up by chance.
    for (const entry of isDecoded ? [] : this.#tiny) {
      for (let at = folded.indexOf(entry.folded); at !== -1; at = folded.indexOf(entry.folded, at + 1))
        standsAt(entry, at);
    }
    const sieve = this.#sieve;
    if (!sieve) return scan;
    let ownedUntil = 0;
    for (let position = 1 - RUN, hash = 0; position + RUN <= folded.length; position++) {
      hash = rolled(hash, folded.charCodeAt(position + RUN - 1));
      if (!sieve[hash] || position < 0) continue;
      const run = folded.slice(position, position + RUN);
      for (const length of this.#lengths.get(run) ?? []) {
        if (position + length > folded.length) continue;
        for (const entry of this.#entries.get(folded.slice(position, position + length)) ?? []) {
          if (standsAt(entry, position) && !entry.spelling)
            ownedUntil = Math.max(ownedUntil, position + length - RUN + 1);
        }
      }
      if (position >= ownedUntil && this.#runs.has(run)) scan.loose.push(position);
    }
    return scan;
  }
}
