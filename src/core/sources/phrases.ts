import { memoize } from "../text/memo.ts";
import { quotedIn, tokensOf, topicsOf } from "../text/tokens.ts";
import type { Instruction } from "./passages.ts";

/** This many words in a row are a copy, and no coincidence. */
const COPIED_WORDS = 7;

/** Every run of words in an order, and whatever it puts in quotation marks. */
const phrasesOf = memoize((text) => {
  const words = tokensOf(text);
  const runs = words.slice(COPIED_WORDS - 1).map((_, index) => words.slice(index, index + COPIED_WORDS));
  const quotes = quotedIn(text).filter((quote) => topicsOf(quote).size > 1);
  return [...runs, ...quotes.map(tokensOf)].map((run) => ({
    first: run[0] ?? "",
    length: run.length,
    phrase: run.join(" "),
  }));
}, COPIED_WORDS);

/** Whether a text may hold the wording of one of a few orders. This is cheaper than indexing them. */
export function mayCopy(text: string, orders: readonly Instruction[]): boolean {
  const tokens = tokensOf(text);
  const [words, joined] = [new Set(tokens), tokens.join(" ")];
  return orders.some((order) =>
    phrasesOf(order.text).some(({ first, phrase }) => words.has(first) && joined.includes(phrase)),
  );
}

/** The wording of orders, so that a copy of it is found in time that does not grow with their number. */
export class Phrases {
  /** By a phrase's first word: the lengths of the phrases that begin with it. */
  readonly #lengths = new Map<string, number[]>();
  readonly #orders = new Map<string, Instruction[]>();

  add(order: Instruction): void {
    for (const { first, length, phrase } of phrasesOf(order.text)) {
      const lengths = this.#lengths.get(first) ?? [];
      if (!lengths.includes(length)) this.#lengths.set(first, lengths.concat(length));
      const orders = this.#orders.get(phrase);
      if (orders) orders.push(order);
      else this.#orders.set(phrase, [order]);
    }
  }

  /** The orders whose wording stands in `text` and not in `own`. */
  *copiedInto(text: string, own: string): Generator<Instruction> {
    const words = this.#orders.size ? tokensOf(text) : [];
    for (const [index, word] of words.entries()) {
      for (const length of this.#lengths.get(word) ?? []) {
        const phrase = words.slice(index, index + length).join(" ");
        const orders = this.#orders.get(phrase);
        if (orders && !` ${tokensOf(own).join(" ")} `.includes(` ${phrase} `)) yield* orders;
      }
    }
  }
}
