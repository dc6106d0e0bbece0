import { memoize } from "../text/memo.ts";
import { distinctTokens, tokensOf } from "../text/tokens.ts";

/** Up to this many texts, searching each is cheaper than indexing their words. */
const FEW = 48;

const lowered = memoize((text) => ({ text: text.toLowerCase() }));

/** Whether a text has all of these lower-case words, if only as parts of longer ones. */
export function mayHold(text: string, words: readonly string[]): boolean {
  const lower = lowered(text).text;
  return words.length > 0 && words.every((word) => lower.includes(word));
}

/** Items by the words of their text. */
export class TextIndex<T> {
  readonly all: T[] = [];
  readonly #textOf: (item: T) => string;
  readonly #byToken = new Map<string, number[]>();
  #indexed = 0;

  constructor(textOf: (item: T) => string) {
    this.#textOf = textOf;
  }

  /** The items from position `from` on that may hold one of the terms, oldest first. */
  candidates(terms: readonly string[], from = 0): T[] {
    const searches = terms.map(tokensOf);
    if (this.all.length - from <= FEW) {
      return this.all.slice(from).filter((item) => searches.some((words) => mayHold(this.#textOf(item), words)));
    }
    this.#catchUp();
    const positions = new Set(searches.flatMap((words) => this.#withRarest(words, from)));
    return [...positions].sort((a, b) => a - b).flatMap((position) => this.all[position] ?? []);
  }

  #withRarest(words: string[], from: number): number[] {
    const lists = words.map((word) => this.#byToken.get(word) ?? []);
    const [rarest = []] = lists.sort((a, b) => a.length - b.length);
    return rarest.slice(rarest.findLastIndex((position) => position < from) + 1);
  }

  #catchUp(): void {
    for (const item of this.all.slice(this.#indexed)) {
      for (const token of distinctTokens(this.#textOf(item))) {
        const positions = this.#byToken.get(token);
        if (positions) positions.push(this.#indexed);
        else this.#byToken.set(token, [this.#indexed]);
      }
      this.#indexed++;
    }
  }
}
