import { covers, parseDestination } from "./destinations.ts";
import { messageOf } from "./errors.ts";
import { BUILT_IN_LABELS, schemaOf } from "./labels.ts";
import { fold } from "./objects/representations.ts";
import type { Permission, Policy } from "./policy.ts";

/** A part of a valid policy that can never have the effect that it seems to have. */
export interface PolicyWarning {
  path: (string | number)[];
  message: string;
}

const warning = (message: string, ...path: PolicyWarning["path"]): PolicyWarning => ({ path, message });

function overrules(deny: Permission, allow: Permission): boolean {
  const sameOrAny = (["object", "operation", "principal"] as const).every(
    (key) => deny[key] === undefined || deny[key] === allow[key],
  );
  const { destination = "*" } = deny;
  const wider = destination === allow.destination || covers(destination, parseDestination(allow.destination ?? "*"));
  return deny.effect === "deny" && sameOrAny && wider;
}

function lintPermissions({ permissions = [], objects = [] }: Policy): PolicyWarning[] {
  return permissions.flatMap((permission, index) => {
    const { effect, object, destination = "*" } = permission;
    if (object !== undefined && !objects.some(({ id }) => id === object)) {
      return warning(`No object has the id “${object}”, so this never matches.`, "permissions", index, "object");
    }
    if (destination.slice(1).includes("*")) {
      return warning(
        "A star stands only alone or at the start, as in *.corp.test.",
        "permissions",
        index,
        "destination",
      );
    }
    const deny = effect === "allow" ? permissions.findIndex((other) => overrules(other, permission)) : -1;
    return deny < 0
      ? []
      : warning(`Permission ${deny + 1} denies everything that this allows, and deny wins.`, "permissions", index);
  });
}

function lintObjects({ objects = [] }: Policy): PolicyWarning[] {
  return objects.flatMap(({ id, fields }, index) => {
    if (objects.findIndex((other) => other.id === id) < index)
      return warning(`Another object has the id “${id}”.`, "objects", index, "id");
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
