import type { Subject } from "../describe/call.ts";
import type { Span } from "../judgement.ts";
import { type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import type { Effect } from "../policy/policy.ts";
import type { Slot } from "../warrant/schema.ts";
import { isWhole, orderAt, spanAt } from "./entries.ts";
import { fitLink } from "./fit-link.ts";
import { fitParty } from "./fit-party.ts";
import { fitRecord } from "./fit-record.ts";
import { type Fit, fitted, missed, type Question } from "./fits.ts";
import { isWrittenAs } from "./literals.ts";
import type { Origins } from "./origins.ts";
import { PROSE_FIELD } from "./passages.ts";

export type Value = ParsedDestination & Omit<Subject, "value">;

export interface Circumstances extends Pick<Question, "many" | "set" | "done" | "inScope" | "isSubject"> {
  origins: Origins;
  effect?: Effect;
  sees(event: string): boolean;
}

/** Where a value was first read, for an explanation. An order to the agent comes before anything else. */
export function sourceOf(origins: Origins, value: ParsedDestination): Span | undefined {
  const sightings = origins.sightings(value);
  const first = sightings.find(orderAt) ?? sightings.find((one) => !isWhole(one)) ?? sightings[0];
  return first && spanAt(first);
}

/** An agent may leave out an id's prefix, and write `301` for `inv-301`. */
export function inFull(origins: Origins, value: Value): Value {
  if (!/^\d{2,}$/.test(value.key) || origins.sightings(value).length) return value;
  const ids = origins.latest.flatMap(({ passages }) =>
    passages.filter(({ text, keys }) => text.endsWith(value.key) && !PROSE_FIELD.test(keys.at(-1) ?? "text")),
  );
  const [id, ...others] = new Set(
    ids.flatMap(({ text }) => (/^\D+\d+$/.test(text) && isWrittenAs(value.key, parseDestination(text)) ? text : [])),
  );
  return id && !others.length ? { ...value, ...parseDestination(id) } : value;
}

/** Whether a value is one that a slot stands for. Being in a trusted field proves that it exists, and not that it was meant. */
export function fitSlot(given: Value, slot: Slot, { origins, sees, effect, ...circumstances }: Circumstances): Fit {
  const value = inFull(origins, given);
  const { from, field, words } = slot;
  if (/(?:^|[\\/])\.\.[\\/]/.test(value.text) || (value.mustBeNamed && value.kind === "url"))
    return missed("unauthorized");
  const seen = origins.sightings(value).filter(({ passage }) => sees(passage.source.node.event.id));
  const usable = seen.filter((sighting) => {
    const { source, keys, inexact } = sighting.passage;
    const isInField = field === undefined || ((keys.includes(field) || keys.join(".") === field) && isWhole(sighting));
    return !inexact && isInField && (from === undefined || source.tool === from) && !orderAt(sighting);
  });
  if (from !== undefined && !usable.length) return missed("unauthorized");
  if (!words?.length && !slot.who?.length && !slot.pick && from !== undefined) return fitted("field", usable[0]);
  const question: Question = { origins, value, slot, seen, usable, effect, ...circumstances };
  if (
    value.kind === "name" ||
    (value.kind === "account" && effect !== "pay" && effect !== "message" && usable.some(isWhole)) ||
    (value.kind === "account" &&
      /^\d+$/.test(value.key) &&
      usable.some((one) => isWhole(one) && /id_?$/i.test(one.passage.keys.join())))
  )
    return fitRecord(question);
  return value.kind === "url" && effect === "visit" ? fitLink(question) : fitParty(question);
}
