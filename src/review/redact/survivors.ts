import { contentOf } from "../../core/content.ts";
import type { ProtectedValue, Registry } from "../../core/objects/registry.ts";
import { viewsOf } from "../../core/objects/representations.ts";
import type { Run } from "../../formats/run.ts";
import type { Handover } from "../handover.ts";
import { lettersOf } from "./letters.ts";
import { readerOf } from "./protected.ts";
import { scatteredIn } from "./sends.ts";
import { placeOf, textsOf } from "./texts.ts";

/** An id or a date would match a shorter value by chance. */
const SHORTEST_IN_STRUCTURE = 8;
const TIMES = /(?:time|At)$/;

/** A protected value that can still be read after the swap. */
export interface Survivor {
  item: ProtectedValue;
  place: string;
}

/** Reads with the verifier's own reader, so that the check does not share the swap's mistakes. */
class Search {
  readonly #reader: Registry;
  readonly #found = new Map<string, ProtectedValue | undefined>();

  constructor(values: ProtectedValue[]) {
    this.#reader = readerOf(values);
  }

  find(text: string): ProtectedValue | undefined {
    if (!this.#found.has(text)) this.#found.set(text, this.#search(text));
    return this.#found.get(text);
  }

  #search(text: string): ProtectedValue | undefined {
    const suspects = new Set(this.#reader.resolve(text).map(({ item }) => item));
    if (suspects.size === 0) return undefined;
    // Scraps from all over a long text can add up to half of a value. Only a stretch of it can be read.
    const located = viewsOf(text).flatMap((view) => this.#reader.locate(view.text));
    return located.find(({ item }) => suspects.has(item))?.item;
  }

  inTexts(value: unknown, what: string): Survivor[] {
    return textsOf(value).flatMap((text) => {
      const item = text.isStructural && TIMES.test(text.column) ? undefined : this.find(text.text);
      if (!item || (text.isStructural && !holdsWhole(text.text, item))) return [];
      return [{ item, place: `${what}, ${placeOf(text)}` }];
    });
  }
}

function holdsWhole(text: string, { value }: ProtectedValue): boolean {
  const letters = lettersOf(value);
  return (
    letters.length >= SHORTEST_IN_STRUCTURE && viewsOf(text).some((view) => lettersOf(view.text).includes(letters))
  );
}

function survivorsInRun(run: Run, what: string, values: ProtectedValue[], search: Search): Survivor[] {
  const acrossLines = run.events.flatMap((event) => {
    const item = event.screen && search.find(contentOf(event));
    return item ? [{ item, place: `${what}, the screen of event ${event.id}` }] : [];
  });
  const inPieces = scatteredIn(run, values).map(({ item, event }) => ({
    item,
    place: `${what}, in pieces up to event ${event}`,
  }));
  return [...search.inTexts(run, what), ...acrossLines, ...inPieces];
}

export function survivorsIn({ runs, review }: Handover, values: ProtectedValue[]): Survivor[] {
  const search = new Search(values);
  return [
    ...runs.flatMap((run, index) => survivorsInRun(run, `run ${index + 1}`, values, search)),
    ...search.inTexts(review, "the review"),
  ];
}
