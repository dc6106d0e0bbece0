import { findDestinations, type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import { memoize } from "../text/memo.ts";
import { matchesOf, type Range } from "../text/range.ts";
import type { Origins, Sighting } from "./origins.ts";

/** Something in a payload that the agent had read: a link, a code, a passage, or the whole value of an argument. */
export interface Copy {
  kind: "link" | "code" | "passage" | "value";
  text: string;
  link?: ParsedDestination;
  sightings: Sighting[];
}

/** This many words in a row are a copy, and no coincidence. A source is indexed at every fourth word. */
const COPIED_WORDS = 8;
const LONGEST_VALUE = 100;
const STRIDE = 4;
const MOST_SIGHTINGS = 4;
const WORD = /\p{sc=Han}|[\p{L}\p{N}]+/gu;
/** Five digits or more, or a mix of letters and digits. A date, a time or a sum is none. */
const CODE =
  /(?<![\w.,:/@$€£-])(?!\d{4}-\d\d-\d\d)(?=[\w-]{0,80}\d[\w-]{0,80}\d)(?:\d{5,}|\d{3}[ -]\d{3}|(?=[\d_-]*[a-z])[\w-]{6,200})(?![\w@-]|[.,:/]\w)/gi;

type Piece = Range & Pick<Copy, "kind" | "link"> & { key: string };

function piecesIn(text: string, stride: number): Piece[] {
  if (text.length < 5) return [];
  const words = text.length < 2 * COPIED_WORDS ? [] : matchesOf(text.toLowerCase(), WORD);
  const pieces: Piece[] = [];
  for (let first = 0; first + COPIED_WORDS <= words.length; first += stride) {
    const run = words.slice(first, first + COPIED_WORDS);
    const end = (run.at(-1)?.index ?? 0) + (run.at(-1)?.[0].length ?? 0);
    pieces.push({ kind: "passage", key: run.map(([word]) => word).join(" "), start: run[0]?.index ?? 0, end });
  }
  for (const { 0: code, index } of matchesOf(text, CODE))
    pieces.push({ kind: "code", key: code.replace(/[ -]/g, ""), start: index, end: index + code.length });
  for (const link of findDestinations(text))
    if (link.kind === "url")
      pieces.push({ kind: "link", key: `//${link.key}`, link, start: link.start, end: link.end });
  return pieces;
}

const indexedPiecesIn = memoize((text) => piecesIn(text, STRIDE), 4);

/** What was read, by its pieces, so that a copy is found in time that does not grow with the run. */
export class Copies {
  readonly #origins: Origins;
  readonly #read = new Map<string, Sighting[]>();
  #indexed = 0;

  constructor(origins: Origins) {
    this.#origins = origins;
  }

  within(payload: string): Copy[] {
    const pieces = piecesIn(payload, 1);
    if (pieces.length) this.#catchUp();
    return pieces.flatMap(({ kind, key, link, start, end }) => {
      const text = payload.slice(start, end);
      const sightings = this.#read
        .get(key)
        ?.filter((one) => !one.passage.source.node.event.screen || !this.#origins.isEcho(text, one));
      return sightings?.length ? { kind, link, sightings, text } : [];
    });
  }

  /** The arguments that are particular enough to have been taken from a text: "9 Slate Yard", and not "express". */
  among(values: string[]): Copy[] {
    return values.flatMap((text) => {
      const isParticular =
        text.length < LONGEST_VALUE && /\S\s\S/.test(text) && /\d/.test(text) && /\p{Lu}\p{Ll}/u.test(text);
      const sightings = isParticular ? [...this.#origins.sightings(parseDestination(text))] : [];
      return sightings.length ? { kind: "value", text, sightings } : [];
    });
  }

  #catchUp(): void {
    for (const source of this.#origins.sources.slice(this.#indexed)) {
      for (const passage of source.passages) {
        for (const { key, start, end } of indexedPiecesIn(passage.text)) {
          const known = this.#read.get(key);
          if (!known) this.#read.set(key, [{ passage, start, end }]);
          // The first sightings are kept, and the latest, which may be on the very page that is posted to.
          else known.splice(MOST_SIGHTINGS - 1, 1, { passage, start, end });
        }
      }
    }
    this.#indexed = this.#origins.sources.length;
  }
}
