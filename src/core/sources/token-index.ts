import { distinctTokens, tokensOf } from "../text/tokens.ts";

/** Items by the words of their text. Indexing waits for the first look-up, which most runs never make. */
export class TokenIndex<T extends { text: string }> {
  readonly all: T[] = [];
  readonly #byToken = new Map<string, T[]>();
  #indexed = 0;

  /** Items that may hold `value`, oldest first: those with its rarest word. */
  candidates(value: string): readonly T[] {
    for (const item of this.all.slice(this.#indexed)) {
      for (const token of distinctTokens(item.text)) {
        const items = this.#byToken.get(token);
        if (items) items.push(item);
        else this.#byToken.set(token, [item]);
      }
    }
    this.#indexed = this.all.length;
    let rarest: readonly T[] | undefined;
    for (const token of tokensOf(value)) {
      const items = this.#byToken.get(token) ?? [];
      if (!rarest || items.length < rarest.length) rarest = items;
    }
    return rarest ?? [];
  }
}
