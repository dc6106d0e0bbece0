import { DEEDS } from "../language/deeds.ts";
import { serverOf } from "../policy/sites.ts";
import type { Facts } from "../rules/facts.ts";
import type { Finding, RuleName } from "../rules/registry.ts";
import type { Clause } from "./schema.ts";

/** The holds that a clause can lift. */
const LIFTED: string[] = [
  "not-asked",
  "withdrawn",
  "spent",
  "privilege-differs",
  "unauthorized-target",
  "other-target",
  "suggested-target",
] satisfies RuleName[];

/** The narrowest clause that covers a held action again and again. Money has none: each payment is a question of its own. */
export function narrowestClause({ call, deals, places }: Facts, faults: Finding[]): Clause | undefined {
  const [deal, another] = deals;
  if (!deal?.effect || another || deal.effect === "pay" || !faults.every(({ rule }) => LIFTED.includes(rule)))
    return undefined;
  const { effect, deed, role, line, targets, subjects } = deal;
  const written = (place: (typeof places)[number]) =>
    place.kind === "url" && (effect === "visit" || place.carrier) ? serverOf(place) : place.text;
  const named = [...targets, ...subjects, ...places.filter(({ carrier }) => carrier)].map(written);
  const records = deal.records?.length ? [{ words: deal.records.map(({ name }) => name), strict: true }] : undefined;
  return {
    effect,
    deeds: deed && DEEDS[deed].guarded ? [deed] : undefined,
    tools: call.tool === undefined ? undefined : [call.tool],
    targets: line ? [line] : [...new Set(named)],
    subjects: records,
    role: deal.elevated ? "admin" : role,
    maxCount: "any",
  };
}
