import type { Lexicon } from "../../language/lexicon.ts";
import type { Toolbox } from "./toolbox.ts";
import type { Unit } from "./units.ts";

/** What the reader knows while it reads one order. */
export interface Scene {
  text: string;
  lexicon: Lexicon;
  box: Toolbox;
  /** The units that a pronoun may stand for: those of the order before, and all that orders and forbids nothing. */
  around: Unit[];
  /** Whom those speak of. */
  people: Unit[];
  /** The words of all the user's turns. */
  said: string[];
}

export const distinct = <T>(items: T[]): T[] => [...new Set(items)];

/** An empty list is left out of a warrant. */
export const listed = <T>(items: T[]): T[] | undefined => (items.length ? items : undefined);

/** The units that these markers govern. `undefined` stands for the verb's own object. */
export const under = (units: Unit[], ...markers: Unit["under"][]): Unit[] =>
  units.filter((unit) => !unit.spent && markers.includes(unit.under));

export const ofKind = (units: Unit[], ...kinds: Unit["kind"][]): string[] =>
  distinct(units.filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text));

export const quoteOf = (units: Unit[], { text }: Scene): string =>
  text.slice(units[0]?.start, units.findLast(({ kind }) => kind !== "stop")?.end).slice(0, 600);
