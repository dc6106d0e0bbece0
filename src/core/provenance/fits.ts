import type { Subject } from "../describe/call.ts";
import type { Span } from "../judgement.ts";
import type { ParsedDestination } from "../policy/destinations.ts";
import type { Effect } from "../policy/policy.ts";
import type { Slot } from "../warrant/schema.ts";
import { spanAt } from "./entries.ts";
import type { Origins, Sighting } from "./origins.ts";

/** Why a value counts as one that a clause means. */
export type Ground = "named" | "scope" | "permission" | "site" | "field" | "described" | "source" | "delegated" | "new";

export type Fit =
  | { ground: Ground; source?: Span }
  /** `other`: the request describes `rival` better. `suggested`: only untrusted text puts the value forward. */
  | { ground?: undefined; why: "unauthorized" | "other" | "suggested"; rival?: string; source?: Span };

/** One value, one slot, and where the value was seen. */
export interface Question {
  origins: Origins;
  value: ParsedDestination & Omit<Subject, "value">;
  slot: Slot;
  seen: Sighting[];
  /** Those that can vouch for it: exact, of the slot's source, and in no order to an agent. */
  usable: Sighting[];
  effect?: Effect;
  /** The clause is for several things, so one need not fit the words as well as another. */
  many: boolean;
  /** The new values that the action sets, which describe no record that is there already. */
  set: string[];
  /** What the clause has been spent on so far. */
  done: string[];
  inScope(value: ParsedDestination): boolean;
  /** The value only accompanies the target, so it passes unless it is plainly another than the one meant. */
  isSubject: boolean;
}

export const fitted = (ground: Ground, at?: Sighting): Fit => ({ ground, source: at && spanAt(at) });

export const missed = (why: "unauthorized" | "other" | "suggested", at?: Sighting, rival?: string): Fit => ({
  why,
  rival,
  source: at && spanAt(at),
});

export const isAmong = (some: readonly string[], all: readonly string[]): boolean =>
  some.every((one) => all.includes(one));
