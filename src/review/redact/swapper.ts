import { RUN } from "../../core/objects/matcher.ts";
import { NESTING_DEPTH } from "../../core/objects/representations.ts";
import { CODECS } from "./codecs.ts";
import { Letters, lettersOf } from "./letters.ts";
import { isCredential, type Sought } from "./sought.ts";
import { drawStandIn } from "./stand-in.ts";
import { isTelling, type Reach, type Target, targetOf } from "./telling.ts";

interface Entry extends Target {
  standIn: string;
  foldedStandIn: string;
}

/** Folded characters that a text shares with a value. */
interface Piece {
  entry: Entry;
  at: number;
  position: number;
  length: number;
}

/** Swaps protected values for stand-ins, character for character, in every representation that the verifier reads. */
export class Swapper {
  readonly #entries: Entry[] = [];
  readonly #runs = new Map<string, { entry: Entry; at: number }[]>();
  readonly #runLengths = new Set<number>();
  /** Passwords that have no letter or digit to swap. */
  readonly #symbols: string[];

  /** `drawn` holds the stand-ins that other runs of the export have, by value. */
  constructor(values: Sought[], drawn: ReadonlyMap<string, string> = new Map()) {
    this.#symbols = values.flatMap((item) => (isCredential(item) && !lettersOf(item.value) ? item.value : []));
    const taken = new Set(values.map(({ value }) => lettersOf(value)));
    // Shorter values first, so that one which holds another takes over that one's stand-in.
    for (const item of values.toSorted((a, b) => a.value.length - b.value.length)) {
      if (!lettersOf(item.value)) continue;
      const draw = () => drawStandIn(item, this.#swapPlain(item.value, 0));
      const standIn = drawn.get(item.value) ?? draw();
      this.#add(item, taken.has(lettersOf(standIn)) ? draw() : standIn);
    }
  }

  /** By value. */
  get standIns(): Map<string, string> {
    return new Map(this.#entries.map(({ item, standIn }) => [item.value, standIn]));
  }

  /** From now on, also swap the pieces of this value that could be ordinary text. */
  widen(item: Sought, reach: Reach): void {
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

  #add(item: Sought, standIn: string): void {
    const entry: Entry = { ...targetOf(item), standIn, foldedStandIn: lettersOf(standIn) };
    const { folded } = entry;
    this.#entries.push(entry);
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
    const pieces = [...this.#pieces(letters.folded)].filter(({ entry, position, length }) =>
      isTelling(entry, length, letters.sourceOf(position, length), depth),
    );
    const changes = new Map<number, string>();
    // Where pieces overlap, the longest is written last.
    for (const { entry, at, position, length } of pieces.sort((a, b) => a.length - b.length)) {
      for (let index = 0; index < length; index++) {
        changes.set(position + index, entry.foldedStandIn[at + index] ?? "x");
      }
    }
    for (const [position, character] of changes) if (letters.folded[position] === character) changes.delete(position);
    const swapped = changes.size ? letters.write(changes) : text;
    return this.#symbols.reduce((rest, value) => rest.replaceAll(value, "•".repeat(value.length)), swapped);
  }
}
