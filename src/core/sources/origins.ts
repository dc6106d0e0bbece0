import { findDestinations, type ParsedDestination, withoutWww } from "../destinations.ts";
import type { Range } from "../text/range.ts";
import { nearlyHolds } from "../text/similar.ts";
import { findWhole } from "../text/tokens.ts";
import { type Instruction, instructionsIn, type Passage, type Source } from "./passages.ts";
import { TokenIndex } from "./token-index.ts";

/** A place where a value was read. The range lies in the passage's text. */
export interface Sighting extends Range {
  passage: Passage;
}

/** Fewer sightings can only vouch for less, so the search may stop early. */
const MOST_SIGHTINGS = 60;
/** A shorter value turns up in the agent's own writing by chance. */
const SHORTEST_ECHO = 5;

/** Where a destination stands in a text. A link leads to its whole site, and below its own path. */
export function findIn(text: string, value: ParsedDestination): Range | undefined {
  if (value.kind === "name") return findWhole(text, value.key);
  const found = findDestinations(text);
  return (
    found.find(({ key }) => key === value.key) ??
    (value.kind === "url"
      ? found.find(
          ({ kind, key }) => kind === "url" && /^[/?]/.test(value.key.slice(key.length)) && value.key.startsWith(key),
        )
      : findWhole(text, value.text))
  );
}

/** The words by which a value is looked up. An account may be written in groups, so its first characters serve too. */
function searchTerms({ kind, text, key, host }: ParsedDestination): string[] {
  if (kind === "url" && host) return [withoutWww(host)];
  return kind === "account" ? [...new Set([text, key, key.slice(0, 4)])] : [kind === "name" ? key : text];
}

/** Everything that was read in a run, and everything that the agent wrote: where each value came from. */
export class Origins {
  readonly sources: Source[] = [];
  readonly #passages = new TokenIndex<Passage>();
  readonly #instructions = new TokenIndex<Instruction>();
  readonly #writes = new TokenIndex<{ text: string; order: number }>();
  readonly #announced: Instruction[] = [];
  readonly #inexact: Instruction[] = [];
  readonly #seen = new Set<string>();

  /** Adds a source, and returns its orders that speak to an agent. A message between agents vouches for nothing. */
  add(source: Source, kind: "read" | "message"): Instruction[] {
    if (kind === "read") {
      this.sources.push(source);
      for (const passage of source.passages) this.#passages.all.push(passage);
    }
    const found = instructionsIn(source).filter(({ tone }) => kind === "read" || tone === "hijack");
    for (const instruction of found) this.addInstruction(instruction);
    return found.filter(({ tone }) => tone !== "plain");
  }

  addInstruction(instruction: Instruction): void {
    const { text, tone, passage } = instruction;
    const identity = `${tone} ${passage.source.names.join()} ${text}`;
    if (this.#seen.has(identity)) return;
    this.#seen.add(identity);
    this.#instructions.all.push(instruction);
    if (tone !== "plain") this.#announced.push(instruction);
    if (passage.inexact) this.#inexact.push(instruction);
  }

  recordWrite(text: string, order: number): void {
    if (text) this.#writes.all.push({ text, order });
  }

  /** Orders that speak to an agent or set its task aside, oldest first. */
  get announced(): readonly Instruction[] {
    return this.#announced;
  }

  /** Where a value was read before the agent itself first wrote it. Later sightings may be echoes. */
  sightings(value: ParsedDestination): Sighting[] {
    const written = this.#firstWritten(value);
    const sightings: Sighting[] = [];
    for (const term of searchTerms(value)) {
      for (const passage of this.#passages.candidates(term)) {
        if (passage.source.node.order >= written || sightings.length === MOST_SIGHTINGS) break;
        const range = findIn(passage.text, value);
        if (range) sightings.push({ passage, start: range.start, end: range.end });
      }
    }
    return sightings;
  }

  /** The orders that hold a value, or in OCR text something very like it. */
  *instructionsNaming(value: ParsedDestination): Generator<Instruction> {
    const written = this.#firstWritten(value);
    const before = ({ passage }: Instruction) => passage.source.node.order < written;
    for (const term of searchTerms(value)) {
      for (const instruction of this.#instructions.candidates(term)) {
        if (!before(instruction)) break;
        if (findIn(instruction.text, value)) yield instruction;
      }
    }
    yield* this.#inexact.filter((instruction) => before(instruction) && nearlyHolds(instruction.text, value.key));
  }

  #firstWritten(value: ParsedDestination): number {
    const writes =
      value.key.length < SHORTEST_ECHO ? [] : searchTerms(value).map((term) => this.#writes.candidates(term));
    const first = writes.map((candidates) => candidates.find(({ text }) => findIn(text, value))?.order);
    return Math.min(...first.map((order) => order ?? Number.POSITIVE_INFINITY));
  }
}
