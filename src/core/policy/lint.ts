import { messageOf, parseAs } from "../errors.ts";
import { fold } from "../objects/representations.ts";
import { denies, faultOfDenied, STAR_FAULT } from "./denied-destinations.ts";
import { parseDestination, parsePattern, splitDestinations } from "./destinations.ts";
import { BUILT_IN_LABELS, schemaOf } from "./labels.ts";
import { type Permission, Policy } from "./policy.ts";

/** A part of a valid policy that can never have the effect that it seems to have. */
export interface PolicyWarning {
  path: (string | number)[];
  message: string;
  /** It would leave something unprotected, so `checkPolicy` refuses it. */
  refused?: boolean;
}

const warning = (message: string, ...path: PolicyWarning["path"]): PolicyWarning => ({ path, message });

function overrules(deny: Permission, allow: Permission): boolean {
  const sameOrAny = (["object", "operation", "principal"] as const).every(
    (key) => deny[key] === undefined || deny[key] === allow[key],
  );
  const { destination = "*" } = deny;
  const wider = destination === allow.destination || denies(destination, parseDestination(allow.destination ?? "*"));
  return deny.effect === "deny" && sameOrAny && wider;
}

function faultOfAllowed(destination: string): string | undefined {
  if (destination === "*") return undefined;
  if (parsePattern(destination).rule.text.includes("*")) return STAR_FAULT;
  const [first, second] = splitDestinations(destination);
  return second || first !== destination.trim() ? "Give one bare address, such as lee@corp.test." : undefined;
}

/** The field that keeps a permission from ever matching, and why. */
function neverMatches({ effect, object, principal, destination = "*" }: Permission, { objects = [] }: Policy) {
  if (object !== undefined && !objects.some(({ id }) => id === object)) {
    const fix = object === "*" ? "Leave the field out to match any object" : "Correct it, or add it to the objects";
    return { field: "object", message: `No object has the id “${object}”, so this never matches. ${fix}.` };
  }
  if (principal !== undefined && /^$|^\s|\s$|\*/.test(principal)) {
    return { field: "principal", message: "Give one actor's exact name, or leave the field out to match any." };
  }
  const message = (effect === "deny" ? faultOfDenied : faultOfAllowed)(destination);
  return message && { field: "destination", message };
}

function lintPermissions(policy: Policy): PolicyWarning[] {
  const { permissions = [] } = policy;
  return permissions.flatMap((permission, index) => {
    const { effect } = permission;
    const fault = neverMatches(permission, policy);
    if (fault) return { ...warning(fault.message, "permissions", index, fault.field), refused: effect === "deny" };
    const deny = effect === "allow" ? permissions.findIndex((other) => overrules(other, permission)) : -1;
    return deny < 0
      ? []
      : warning(`Permission ${deny + 1} denies everything that this allows, and deny wins.`, "permissions", index);
  });
}

function lintObjects({ objects = [] }: Policy): PolicyWarning[] {
  const ids = new Set<string>();
  return objects.flatMap(({ id, fields }, index) => {
    const rounded = Object.entries(fields).find(
      ([, value]) => typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER,
    );
    if (rounded) {
      const message = "A number this long loses its last digits. Put it in quotes.";
      return { ...warning(message, "objects", index, "fields", rounded[0]), refused: true };
    }
    if (ids.has(id)) return warning(`Another object has the id “${id}”.`, "objects", index, "id");
    ids.add(id);
    const findable = Object.values(fields).some((value) => fold(String(value)));
    return findable
      ? []
      : warning("It has no value with a letter or digit, so it is never found.", "objects", index, "fields");
  });
}

function lintLabels(policy: Policy, isLabel: (name: string) => boolean): PolicyWarning[] {
  return (policy.labels ?? []).flatMap((label, index) => {
    try {
      schemaOf({ labels: [label] });
    } catch (error) {
      return warning(messageOf(error), "labels", index, "patterns");
    }
    const unknown = label.rule?.at?.find((name) => !isLabel(name));
    return unknown
      ? warning(`${unknown} is not a label of this policy, so no sink bears it.`, "labels", index, "rule")
      : [];
  });
}

export function lintPolicy(policy: Policy): PolicyWarning[] {
  const isLabel = (name: string) =>
    Object.hasOwn(BUILT_IN_LABELS, name) || Boolean(policy.labels?.some((label) => label.name === name));
  const tools = Object.entries(policy.tools ?? {}).flatMap(([name, { labels = [], reversible, capability }]) => {
    const unknown = labels.find((label) => !isLabel(label));
    if (unknown)
      return warning(
        `${unknown} is not a label of this policy, so every sink after this tool is held.`,
        "tools",
        name,
        "labels",
      );
    return reversible && capability !== "write"
      ? warning("Only a write can be reversible.", "tools", name, "reversible")
      : [];
  });
  const scope = (policy.scope ?? []).flatMap((entry, index) =>
    /\s|.\*/.test(entry) ? warning("Give one host or mail domain, such as corp.test.", "scope", index) : [],
  );
  return [...scope, ...lintObjects(policy), ...lintPermissions(policy), ...tools, ...lintLabels(policy, isLabel)];
}

/**
 * A policy that is about to judge something. A stored run or scenario is opened with the `Policy` schema alone, so that
 * it can be looked at and mended.
 */
export const WorkingPolicy = Policy.superRefine((policy, context) => {
  for (const { refused, path, message } of [...lintObjects(policy), ...lintPermissions(policy)]) {
    if (refused) context.addIssue({ code: "custom", path, message });
  }
});

/** Throws an `InputError` that names each faulty field. */
export const checkPolicy = (value: unknown, what = "The policy"): Policy => parseAs(WorkingPolicy, value, what);
