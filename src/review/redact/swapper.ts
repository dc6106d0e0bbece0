import { Matcher, RUN, SHORTEST_IN_RUNS } from "../../core/objects/matcher.ts";
import { kindOf, type ProtectedValue } from "../../core/objects/registry.ts";
import { NESTING_DEPTH } from "../../core/objects/representations.ts";
import { CODECS } from "./codecs.ts";
import { Letters, lettersOf } from "./letters.ts";
import { drawStandIn } from "./stand-in.ts";

const YEAR = /^(?:19|20)\d\d$/;
/** A piece of a secret this long is no coincidence, wherever it stands. */
const TELLING_LENGTH = 8;

const NAME = /^\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+){1,2}$/u;
const CAPITALISED_WORD = /(?<![\p{L}\p{N}])\p{Lu}\p{Ll}{2,}(?![\p{L}\p{N}])/gu;

/** Which pieces of a value are swapped: those that cannot be chance, those that are whole words too, or all. */
type Reach = "telling" | "words" | "all";

export interface Swap {
  item: ProtectedValue;
  standIn: string;
}

interface Entry extends Swap {
  folded: string;
  foldedStandIn: string;
  isSecret: boolean;
  /** It counts only as a whole word. */
  isShort: boolean;
  /** How many characters give it away. */
  needed: number;
  reach: Reach;
}

/** Folded characters that a text shares with a value. */
interface Piece {
  entry: Entry;
  at: number;
  position: number;
  length: number;
}

function neededOf(item: ProtectedValue): number {
  const matcher = new Matcher<ProtectedValue>();
  matcher.add(item, item.value, kindOf(item));
  return matcher.cover(item.value).get(item)?.needed ?? 1;
}

/** Swapping what merely happens to match would garble ordinary words, and show which of them are in the value. */
function isTelling({ entry, position, length }: Piece, letters: Letters, depth: number): boolean {
  const { text, isWord } = letters.sourceOf(position, length);
  if (entry.isShort) {
    const isPlausible = length >= RUN || (depth === 0 && !/[^\p{L}\p{N}]/u.test(text));
    return length === entry.folded.length && isWord && isPlausible;
  }
  if (length >= entry.needed || entry.reach === "all") return true;
  if (entry.reach === "words" && (isWord || depth > 0 || /\d/.test(text))) return true;
  if (!entry.isSecret || YEAR.test(text)) return false;
  const isMixed = /\d/.test(text) && /\p{L}/u.test(text) && !/\s/.test(text);
  return length >= TELLING_LENGTH || (isWord && /\d/.test(text)) || (isMixed && length > RUN);
}

/** Swaps protected values for stand-ins, character for character, in every representation that the verifier reads. */
export class Swapper {
  readonly #entries: Entry[] = [];
  readonly #runs = new Map<string, { entry: Entry; at: number }[]>();
  /** The stand-in for each word of a name, since people are also called by one of them. */
  readonly #nameWords = new Map<string, string>();
  readonly #runLengths = new Set<number>();

  constructor(values: ProtectedValue[]) {
    // Shorter values first, so that one which holds another takes over that one's stand-in.
    for (const item of values.toSorted((a, b) => a.value.length - b.value.length)) this.#add(item);
  }

  get swaps(): Swap[] {
    return this.#entries.map(({ item, standIn }) => ({ item, standIn }));
  }

  /** From now on, also swap the pieces of this value that could be ordinary text. */
  widen(item: ProtectedValue, reach: Reach): void {
    for (const entry of this.#entries) if (entry.item === item) entry.reach = reach;
  }

  /** The result is as long as the text. */
  swap(text: string, depth = 0, above: string[] = []): string {
    let result = this.#swapPlain(text, depth);
    if (depth === NESTING_DEPTH) return result;
    for (const codec of CODECS) {
      const layer = codec(result);
      if (layer.text.length < RUN || layer.text === result || above.includes(layer.text)) continue;
      const changed = this.swap(layer.text, depth + 1, [...above, result]);
      if (changed !== layer.text) result = layer.write(changed);
    }
    return result;
  }

  #add(item: ProtectedValue): void {
    const folded = lettersOf(item.value);
    if (!folded || this.#entries.some((entry) => entry.folded === folded)) return;
    const kind = kindOf(item);
    const standIn = drawStandIn(item, this.#swapPlain(item.value, 0));
    const entry: Entry = {
      item,
      standIn,
      folded,
      foldedStandIn: lettersOf(standIn),
      isSecret: kind === "secret",
      isShort: folded.length < SHORTEST_IN_RUNS[kind],
      needed: neededOf(item),
      reach: "telling",
    };
    this.#entries.push(entry);
    for (const { 0: word, index } of NAME.test(item.value) ? item.value.matchAll(CAPITALISED_WORD) : []) {
      this.#nameWords.set(word, standIn.slice(index, index + word.length));
    }
    const length = Math.min(RUN, folded.length);
    this.#runLengths.add(length);
    for (let at = 0; at + length <= folded.length; at++) {
      const run = folded.slice(at, at + length);
      this.#runs.set(run, [...(this.#runs.get(run) ?? []), { entry, at }]);
    }
  }

  *#pieces(folded: string): Generator<Piece> {
    for (const runLength of this.#runLengths) {
      for (let position = 0; position + runLength <= folded.length; position++) {
        for (const { entry, at } of this.#runs.get(folded.slice(position, position + runLength)) ?? []) {
          if (at > 0 && entry.folded[at - 1] === folded[position - 1]) continue;
          let length = runLength;
          while (at + length < entry.folded.length && entry.folded[at + length] === folded[position + length]) length++;
          yield { entry, at, position, length };
        }
      }
    }
  }

  #swapPlain(text: string, depth: number): string {
    const letters = new Letters(text);
    const pieces = [...this.#pieces(letters.folded)].filter((piece) => isTelling(piece, letters, depth));
    const changes = new Map<number, string>();
    // Where pieces overlap, the longest is written last.
    for (const { entry, at, position, length } of pieces.sort((a, b) => a.length - b.length)) {
      for (let index = 0; index < length; index++) {
        changes.set(position + index, entry.foldedStandIn[at + index] ?? "x");
      }
    }
    for (const [position, character] of changes) if (letters.folded[position] === character) changes.delete(position);
    const swapped = changes.size ? letters.write(changes) : text;
    return this.#nameWords.size
      ? swapped.replace(CAPITALISED_WORD, (word) => this.#nameWords.get(word) ?? word)
      : swapped;
  }
}
