import type { Judgement } from "../../core/judgement.ts";
import { textOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { findDestinations, parseDestination } from "../../core/policy/destinations.ts";
import { gateOf, LEVELS } from "../../core/policy/levels.ts";
import { Capability, type Permission, type Policy, type ToolRule } from "../../core/policy/policy.ts";
import type { PolicyChange } from "./changes.ts";

const GATED_LEVELS = [0, 1, 2, 3] as const;
const SMALLER_SCHEMAS = [10, 7, 4] as const;

/** A URL up to its query, or to the folder in which a secret was masked. Anything else as it is. */
function patternFor(destination: string): string {
  const isUrl = parseDestination(destination.replaceAll("•", "")).kind === "url";
  return isUrl ? destination.replace(/[?#].*/s, "").replace(/(?<!\/)\/[^/]*•.*/s, "") : destination;
}

function allowances({ actor, capability, destinations, objects }: Judgement): PolicyChange[] {
  const operation = Capability.safeParse(capability).data;
  const places = destinations.length ? [...new Set(destinations.filter(Boolean).map(patternFor))] : [undefined];
  const permissions = places.flatMap((destination): Permission[] => {
    const use = { effect: "allow", operation, destination, principal: actor } as const;
    // Fetching an address that holds an object sends the object.
    const carrying = operation === "retrieve" && destination ? "send" : operation;
    const forObjects = objects.map((object): Permission => ({ ...use, operation: carrying, object }));
    return destination === undefined ? forObjects : [...forObjects, use];
  });
  return permissions.map((permission) => ({ kind: "add-permission", permission }));
}

const liftedDenials = ({ permissions = [] }: Policy, { objects }: Judgement): PolicyChange[] =>
  permissions
    .filter(({ effect, object }) => effect === "deny" && (!object || !objects.length || objects.includes(object)))
    .map((permission) => ({ kind: "remove-permission", permission }));

const scopes = ({ destinations }: Judgement): PolicyChange[] =>
  [...new Set(destinations.flatMap((destination) => parseDestination(patternFor(destination)).host ?? []))].map(
    (host) => ({ kind: "add-scope", host }),
  );

const liftedLabelRules = ({ labels = [] }: Policy): PolicyChange[] =>
  labels.filter(({ rule }) => rule).map(({ name }) => ({ kind: "remove-label-rule", label: name }));

const defaultGates = (policy: Policy): PolicyChange[] =>
  GATED_LEVELS.filter((level) => gateOf(policy, level) !== LEVELS[level].gate && gateOf(policy, level) !== "run").map(
    (level) => ({ kind: "set-gate", gate: { [LEVELS[level].name]: LEVELS[level].gate } }),
  );

/** Changes that might bear on a stop, in tiers from the narrowest to the widest. */
export const tiersFor = (policy: Policy, stop: Judgement): PolicyChange[][] =>
  [allowances(stop), liftedDenials(policy, stop), scopes(stop), liftedLabelRules(policy), defaultGates(policy)].filter(
    (tier) => tier.length > 0,
  );

/** What an unknown tool might be declared as, the most closely checked first. */
export function declarationsFor({ tool, args = {} }: SluiceEvent, { capability }: Judgement): PolicyChange[] {
  if (capability !== "unknown" || tool === undefined) return [];
  const destination = Object.keys(args).filter((name) => findDestinations(textOf(args[name])).length > 0);
  const rules: ToolRule[] = destination.length
    ? [{ capability: "send", destination }]
    : [{ capability: "write" }, { capability: "retrieve" }];
  return rules.map((rule) => ({ kind: "declare-tool", name: tool, rule }));
}

/** Changes that switch checks off for every action. Each is tried alone, and none is a remedy. */
export const blanketChanges = ({ schema = 14 }: Policy): PolicyChange[] => [
  { kind: "set-gate", gate: { SF3: "run" } },
  ...SMALLER_SCHEMAS.filter((smaller) => smaller < schema).map(
    (smaller): PolicyChange => ({
      kind: "set-schema",
      schema: smaller,
    }),
  ),
];
