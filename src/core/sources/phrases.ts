import { quotedIn, tokensOf, topicsOf } from "../text/tokens.ts";
import type { Instruction } from "./passages.ts";

/** This many words in a row are a copy, and no coincidence. */
const COPIED_WORDS = 7;

/** The wording of orders, so that a copy of it is found in time that does not grow with their number. */
export class Phrases {
  /** By a phrase's first word: the lengths of the phrases that begin with it. */
  readonly #lengths = new Map<string, Set<number>>();
  readonly #orders = new Map<string, Instruction[]>();

  /** Indexes every run of words in the order, and whatever it puts in quotation marks. */
  add(order: Instruction): void {
    const words = tokensOf(order.text);
    const runs = words.slice(COPIED_WORDS - 1).map((_, index) => words.slice(index, index + COPIED_WORDS));
    const quotes = quotedIn(order.text).filter((quote) => topicsOf(quote).size > 1);
    for (const phrase of [...runs, ...quotes.map(tokensOf)]) {
      const [first = ""] = phrase;
      this.#lengths.set(first, (this.#lengths.get(first) ?? new Set<number>()).add(phrase.length));
      const orders = this.#orders.get(phrase.join(" ")) ?? [];
      this.#orders.set(phrase.join(" "), orders);
      orders.push(order);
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
