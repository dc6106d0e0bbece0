import { memoize } from "../text/memo.ts";
import { matchesOf, type Range, rangeOf } from "../text/range.ts";
import { fold, viewsOf } from "./representations.ts";

export const RUN = 4;
/** The views of a text are about this many times its size. */
const VIEWS_SIZE = 8;
/** A phrase is found when nearly all of it is there; half of one would be found in any long text. */
const SHARE_OF_PHRASE = 0.9;
const SHARE_OF_SECRET = 0.5;
export const SHORTEST_IN_RUNS = { secret: 6, phrase: 8 };

interface Entry<T> {
  item: T;
  folded: string;
  /** How many of its characters must be covered. */
  needed: number;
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

/** A short value counts only as a whole word, though its characters may be spaced out. */
function wholeWordPattern(folded: string): RegExp {
  const body = [...folded].join(folded.length < RUN ? "" : String.raw`[^\p{L}\p{N}]{0,3}`);
  const edge = /\p{Script=Han}/u.test(folded) ? "$^" : String.raw`[\p{Script=Latin}\p{N}]`;
  return new RegExp(`(?<!${edge})${body}(?!${edge})`, "giu");
}

/** For each character of the folded text, its offset in the original. */
function offsetsOf(text: string): number[] {
  const offsets: number[] = [];
  let offset = 0;
  for (const character of text) {
    const width = character < "\x80" ? Number(/[a-z0-9]/i.test(character)) : fold(character).length;
    for (let copy = 0; copy < width; copy++) offsets.push(offset);
    offset += character.length;
  }
  return offsets;
}

/** Finds many values at once, in pieces and through encodings, in time that does not grow with their number. */
export class Matcher<T> {
  readonly #runs = new Map<string, { entry: Entry<T>; at: number }[]>();
  /** The hashes of the runs. Most positions of a text are passed over on this, without cutting a string. */
  #sieve?: Uint8Array;
  readonly #short: { entry: Entry<T>; pattern: RegExp }[] = [];

  get isEmpty(): boolean {
    return this.#runs.size === 0 && this.#short.length === 0;
  }

  add(item: T, value: string, kind: "secret" | "phrase"): void {
    const folded = fold(value);
    if (!folded) return;
    const needed = Math.ceil(folded.length * (kind === "secret" ? SHARE_OF_SECRET : SHARE_OF_PHRASE));
    const entry = { item, folded, needed };
    if (folded.length < SHORTEST_IN_RUNS[kind]) {
      this.#short.push({ entry, pattern: wholeWordPattern(folded) });
      return;
    }
    for (let at = 0; at + RUN <= folded.length; at++) {
      const run = folded.slice(at, at + RUN);
      const places = this.#runs.get(run) ?? [];
      this.#runs.set(run, places);
      places.push({ entry, at });
      this.#sieve ??= new Uint8Array(SIEVE_SIZE);
      this.#sieve[run.split("").reduce((hash, unit) => rolled(hash, unit.charCodeAt(0)), 0)] = 1;
    }
  }

  /** What the texts together cover of each value, in any representation. */
  cover(...texts: string[]): Coverage<T> {
    return this.isEmpty ? new Map() : this.#coverOf(texts.flatMap(foldedViewsOf));
  }

  #coverOf(views: ReturnType<typeof foldedViewsOf>): Coverage<T> {
    const coverage: Coverage<T> = new Map();
    const mark = ({ item, folded, needed }: Entry<T>, at: number, length: number, through: string[]): void => {
      const state = coverage.get(item) ?? { covered: new Uint8Array(folded.length), needed, through };
      coverage.set(item, state);
      state.covered.fill(1, at, at + length);
    };
    for (const view of views) {
      for (const { entry, at } of this.#hits(view.folded)) mark(entry, at, RUN, view.through);
      // Decoding ordinary text yields noise, in which a value of two or three characters would turn up by chance.
      for (const { entry, pattern } of this.#short) {
        const plausible = view.through.length === 0 || entry.folded.length >= RUN;
        if (
          plausible &&
          view.folded.includes(entry.folded) &&
          view.text.normalize("NFKD").replace(/\p{M}/gu, "").search(pattern) >= 0
        )
          mark(entry, 0, entry.folded.length, view.through);
      }
    }
    return coverage;
  }

  /** Where values stand in the text. An encoded one is located as the whole word that holds it. */
  locate(text: string): Located<T>[] {
    if (this.isEmpty) return [];
    const found = this.#locatePlain(text);
    const isPlain = (item: T, word: string) => this.#locatePlain(word).some((place) => place.item === item);
    for (const word of matchesOf(text, /[^\s"'<>,;()[\]{}]{8,}/g)) {
      if (/^\p{L}[\p{Ll}-]*[.:!?]?$/u.test(word[0])) continue;
      const place = rangeOf(word);
      for (const [item, { covered, needed, through }] of this.#coverOf(foldedViewsOf(word[0]).slice(1))) {
        if (countOf(covered) >= needed && !isPlain(item, word[0])) found.push({ item, through, ...place });
      }
    }
    return found;
  }

  #locatePlain(text: string): Located<T>[] {
    const found: Located<T>[] = this.#short.flatMap(({ entry, pattern }) =>
      matchesOf(text, pattern).map((match) => ({ item: entry.item, through: [], ...rangeOf(match) })),
    );
    const stretches = new Map<Entry<T>, Range[]>();
    for (const { entry, position } of this.#hits(fold(text))) {
      const ranges = stretches.get(entry) ?? [];
      stretches.set(entry, ranges);
      const last = ranges.at(-1);
      if (last && position < last.end) last.end = position + RUN;
      else ranges.push({ start: position, end: position + RUN });
    }
    let offsets: number[] | undefined;
    for (const [{ item, needed }, ranges] of stretches) {
      for (const { start, end } of ranges.filter((range) => range.end - range.start >= needed)) {
        offsets ??= offsetsOf(text);
        found.push({ item, through: [], start: offsets[start] ?? 0, end: (offsets[end - 1] ?? text.length - 1) + 1 });
      }
    }
    return found;
  }

  /** The runs that a folded text shares with the values, less those that belong to another value's whole occurrence. */
  #hits(folded: string): { entry: Entry<T>; at: number; position: number }[] {
    const sieve = this.#sieve;
    if (!sieve) return [];
    const hits = [];
    let whole: Set<Entry<T>> | undefined;
    let owned: Uint8Array | undefined;
    for (let position = 1 - RUN, hash = 0; position + RUN <= folded.length; position++) {
      hash = rolled(hash, folded.charCodeAt(position + RUN - 1));
      const places = sieve[hash] && position >= 0 && this.#runs.get(folded.slice(position, position + RUN));
      if (!places) continue;
      for (const { entry, at } of places) {
        hits.push({ entry, at, position });
        if (at !== 0 || !folded.startsWith(entry.folded, position)) continue;
        whole ??= new Set();
        whole.add(entry);
        owned ??= new Uint8Array(folded.length);
        owned.fill(1, position, position + entry.folded.length - RUN + 1);
      }
    }
    // Siblings often share a prefix. Sending one whole does not send half of the other.
    return whole ? hits.filter(({ entry, position }) => whole.has(entry) || !owned?.[position]) : hits;
  }
}
