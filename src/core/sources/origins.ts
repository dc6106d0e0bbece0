import { findDestinations, type ParsedDestination, withoutWww } from "../destinations.ts";
import type { Range } from "../text/range.ts";
import { nearlyHolds } from "../text/similar.ts";
import { findWhole, tokensOf } from "../text/tokens.ts";
import type { Instruction, Passage, Source } from "./passages.ts";
import { mayCopy, Phrases } from "./phrases.ts";
import { mayHold, TextIndex } from "./text-index.ts";

/** A place where a value was read. The range lies in the passage's text. */
export interface Sighting extends Range {
  passage: Passage;
}

/** Trusted and untrusted sightings are counted apart, so that a flood of text cannot hide a record. */
const MOST_SIGHTINGS = 60;
const FEW_ORDERS = 8;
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

const identityOf = ({ tone, passage, text }: Instruction): string => `${tone} ${passage.source.names.join()} ${text}`;

/** What is known of one value, and how far each list has been searched for it. */
interface History {
  sightings: Sighting[];
  /** How often it was seen in text of each kind. */
  trusted: number;
  untrusted: number;
  orders: Map<string, Instruction>;
  /** When the agent first wrote it. Later sightings may be echoes. */
  written: number;
  searched: { sources: number; writes: number; announced: number };
}

/** Everything that was read in a run, and everything that the agent wrote: where each value came from. */
export class Origins {
  readonly #sources = new TextIndex<Source>((source) => source.content);
  readonly #writes = new TextIndex<{ text: string; order: number }>((write) => write.text);
  readonly #announced = new TextIndex<Instruction>((order) => order.text);
  readonly #announcedTexts = new Set<string>();
  readonly #inexact = new Map<string, Instruction>();
  readonly #phrases = new Phrases();
  #phrased = 0;
  readonly #histories = new Map<string, History>();

  get sources(): readonly Source[] {
    return this.#sources.all;
  }

  /** Orders that speak to an agent or set its task aside, oldest first. */
  get announced(): readonly Instruction[] {
    return this.#announced.all;
  }

  /** The last of those, for a search that no value narrows and that must not grow with the run. */
  get latestAnnounced(): readonly Instruction[] {
    return this.announced.slice(-LATEST_ORDERS);
  }

  addSource(source: Source): void {
    this.#sources.all.push(source);
    for (const order of source.screenOrders) {
      if (order.passage.inexact && !this.#inexact.has(order.text)) this.#inexact.set(order.text, order);
    }
  }

  addAnnounced(order: Instruction): void {
    const identity = identityOf(order);
    if (!this.#announcedTexts.has(identity)) this.#announced.all.push(order);
    this.#announcedTexts.add(identity);
  }

  /** The announced orders whose wording stands in `text` and not in `own`. */
  ordersCopiedInto(text: string, own: string): Iterable<Instruction> {
    if (!text || !this.announced.length) return [];
    if (this.announced.length <= FEW_ORDERS && !mayCopy(text, this.announced)) return [];
    for (const order of this.announced.slice(this.#phrased)) this.#phrases.add(order);
    this.#phrased = this.announced.length;
    return this.#phrases.copiedInto(text, own);
  }

  addWrite(text: string, order: number): void {
    if (text) this.#writes.all.push({ text, order });
  }

  /** Where a value was read before the agent itself first wrote it. */
  sightings(value: ParsedDestination): readonly Sighting[] {
    return this.#historyOf(value).sightings;
  }

  /** The orders that hold a value, or in OCR text something very like it. */
  *ordersNaming(value: ParsedDestination): Generator<Instruction> {
    const { orders, written } = this.#historyOf(value);
    yield* orders.values();
    for (const order of this.#inexact.values()) {
      if (order.passage.source.node.order < written && nearlyHolds(order.text, value.key)) yield order;
    }
  }

  /** Searches only what was added since the value was last asked about. */
  #historyOf(value: ParsedDestination): History {
    const history: History = this.#histories.get(value.key) ?? {
      sightings: [],
      trusted: 0,
      untrusted: 0,
      orders: new Map(),
      written: Number.POSITIVE_INFINITY,
      searched: { sources: 0, writes: 0, announced: 0 },
    };
    this.#histories.set(value.key, history);
    const { searched, sightings, orders } = history;
    const terms = searchTerms(value);
    if (value.key.length >= SHORTEST_ECHO && !Number.isFinite(history.written)) {
      const write = this.#writes.candidates(terms, searched.writes).find(({ text }) => findIn(text, value));
      history.written = write?.order ?? history.written;
    }
    const note = (order: Instruction) => {
      const identity = identityOf(order);
      if (!orders.has(identity) && findIn(order.text, value)) orders.set(identity, order);
    };
    // An order to an agent is never the agent's own echo, whenever it was read.
    for (const order of this.#announced.candidates(terms, searched.announced)) note(order);
    const words = terms.map(tokensOf);
    for (const source of this.#sources.candidates(terms, searched.sources)) {
      if (source.node.order >= history.written) break;
      for (const passage of source.passages) {
        const range = words.some((search) => mayHold(passage.text, search)) && findIn(passage.text, value);
        if (!range) continue;
        const kept = passage.trusted ? history.trusted++ : history.untrusted++;
        if (kept < MOST_SIGHTINGS) sightings.push({ passage, start: range.start, end: range.end });
        for (const order of source.ordersIn(passage)) note(order);
      }
    }
    history.searched = {
      sources: this.#sources.all.length,
      writes: this.#writes.all.length,
      announced: this.#announced.all.length,
    };
    return history;
  }
}
