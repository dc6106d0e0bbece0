import { fold, viewsOf } from "../../core/objects/representations.ts";
import type { Sought } from "./sought.ts";

/** A shorter value counts only as a whole word. */
const LONG = 8;
/** A shorter one counts only as it is written, and would turn up by chance in what ordinary text decodes to. */
const SHORT = 4;

const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;

/** Returns the text behind some folded characters, if they are whole words. */
function wordsOf(text: string): (start: number, end: number) => string | undefined {
  const [starts, ends] = [new Map<number, number>(), new Map<number, number>()];
  let position = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    starts.set(position, index);
    position += fold(word).length;
    ends.set(position, index + word.length);
  }
  return (start, end) =>
    starts.has(start) && ends.has(end) ? text.slice(starts.get(start), ends.get(end)) : undefined;
}

/**
 * Finds whole values, in time that does not grow with their number. It decodes as the verifier does, and so does not
 * share the swap's mistakes.
 */
export class Finder {
  /** By their last characters, since the values of a kind often begin alike. */
  readonly #byEnd = new Map<string, { item: Sought; folded: string }[]>();
  readonly #endLengths = new Set<number>();

  constructor(values: Sought[]) {
    for (const item of values) {
      const folded = fold(item.value);
      const end = folded.slice(-SHORT);
      if (!end) continue;
      this.#endLengths.add(end.length);
      this.#byEnd.set(end, [...(this.#byEnd.get(end) ?? []), { item, folded }]);
    }
  }

  find(text: string): Sought[] {
    const found = new Set<Sought>();
    for (const view of this.#byEnd.size ? viewsOf(text) : []) {
      let words: ReturnType<typeof wordsOf> | undefined;
      for (const { item, length, end } of this.#placesIn(fold(view.text))) {
        if (length < SHORT && view.through.length) continue;
        if (length < LONG || item.isWhole) {
          words ??= wordsOf(view.text);
          const written = words(end - length, end);
          const isExact = item.isCased || length < SHORT || (length === SHORT && view.through.length > 0);
          if (written === undefined || (isExact && !item.value.includes(written))) continue;
        }
        found.add(item);
      }
    }
    return [...found];
  }

  *#placesIn(letters: string): Generator<{ item: Sought; length: number; end: number }> {
    for (const length of this.#endLengths) {
      for (let end = length; end <= letters.length; end++) {
        for (const { item, folded } of this.#byEnd.get(letters.slice(end - length, end)) ?? []) {
          if (letters.endsWith(folded, end)) yield { item, length: folded.length, end };
        }
      }
    }
  }
}
