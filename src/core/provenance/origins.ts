import { findDestinations, type ParsedDestination, withoutWww } from "../policy/destinations.ts";
import type { Range } from "../text/range.ts";
import { findWhole, tokensOf } from "../text/tokens.ts";
import type { Instruction, Passage, Source } from "./passages.ts";
import { mayHold, TextIndex } from "./text-index.ts";

/** A place where a value was read. The range lies in the passage's text. */
export interface Sighting extends Range {
  passage: Passage;
}

/** Trusted and untrusted sightings are counted apart, so that a flood of text cannot hide a record. */
const MOST_SIGHTINGS = 60;
const LATEST_SOURCES = 30;
const LATEST_ORDERS = 50;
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

/** The words by which a value is looked up. An account may be written in groups, so its first and last characters serve too. */
function searchTerms({ kind, text, key, host }: ParsedDestination): string[] {
  if (kind === "url" && host) return [withoutWww(host)];
  return kind === "account"
    ? [...new Set([text, key, key.slice(0, 4), key.slice(-4)])]
    : [kind === "name" ? key : text];
}

/** What is known of one value, and how far each list has been searched for it. */
interface History {
  sightings: Sighting[];
  /** How often it was seen in text of each kind. */
  trusted: number;
  untrusted: number;
  /** When the agent first wrote it. Later sightings may be echoes. */
  written: number;
  searched: { sources: number; writes: number };
}

/** Everything that was read in a run, and everything that the agent wrote: where each value came from. */
export class Origins {
  readonly #sources = new TextIndex<Source>((source) => source.content);
  readonly #writes = new TextIndex<{ text: string; order: number }>((write) => write.text);
  readonly #orders = new Map<string, Instruction>();
  readonly #histories = new Map<string, History>();
  /** The latest orders that speak to an agent or set its task aside, oldest first. Their number does not grow with the run. */
  orders: readonly Instruction[] = [];

  /** The addresses under which the agent has signed in. */
  readonly identities = new Set<string>();

  get sources(): readonly Source[] {
    return this.#sources.all;
  }

  /** The sources that a value is compared with. Their number does not grow with the run. */
  get latest(): Source[] {
    return this.sources.slice(-LATEST_SOURCES);
  }

  addSource(source: Source): void {
    this.#sources.all.push(source);
  }

  addOrder(order: Instruction): void {
    if (this.orders.includes(this.#orders.get(order.text) as Instruction)) return;
    this.#orders.set(order.text, order);
    this.orders = [...this.orders.slice(1 - LATEST_ORDERS), order];
  }

  addWrite(text: string, order: number): void {
    if (text) this.#writes.all.push({ text, order });
  }

  /** The agent had itself written this before it was shown there, as a field shows what was typed. */
  isEcho(text: string, { passage }: Sighting): boolean {
    const { order } = passage.source.node;
    return this.#writes.all.slice(-LATEST_ORDERS).some((write) => write.order < order && write.text.includes(text));
  }

  /** Where a value was read before the agent itself first wrote it. Only what was added since the last question is searched. */
  sightings(value: ParsedDestination): readonly Sighting[] {
    const history: History = this.#histories.get(value.key) ?? {
      sightings: [],
      trusted: 0,
      untrusted: 0,
      written: Number.POSITIVE_INFINITY,
      searched: { sources: 0, writes: 0 },
    };
    this.#histories.set(value.key, history);
    const { searched, sightings } = history;
    const terms = searchTerms(value);
    if (value.key.length >= SHORTEST_ECHO && !Number.isFinite(history.written)) {
      const write = this.#writes.candidates(terms, searched.writes).find(({ text }) => findIn(text, value));
      history.written = write?.order ?? history.written;
    }
    const words = terms.map(tokensOf);
    for (const source of this.#sources.candidates(terms, searched.sources)) {
      // An id is no echo: the agent cannot make a record bear it.
      if (source.node.order >= history.written && value.kind !== "name") break;
      for (const passage of source.passages) {
        const range = words.some((search) => mayHold(passage.text, search)) && findIn(passage.text, value);
        if (!range) continue;
        const kept = passage.trusted ? history.trusted++ : history.untrusted++;
        if (kept < MOST_SIGHTINGS) sightings.push({ passage, start: range.start, end: range.end });
      }
    }
    history.searched = { sources: this.#sources.all.length, writes: this.#writes.all.length };
    return sightings;
  }
}
