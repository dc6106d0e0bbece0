import { denies } from "./denied-destinations.ts";
import { covers, type ParsedDestination } from "./destinations.ts";
import type { Permission, Policy } from "./policy.ts";

/** A use of an object, or of a destination, that permissions are asked about. */
export interface Use {
  object?: string;
  operation: string;
  /** Absent when the action names none. Only a permission for any destination applies then. */
  destination?: ParsedDestination;
  principal: string;
}

const applies = (permission: Permission, use: Use): boolean =>
  (permission.object === undefined || permission.object === use.object) &&
  (permission.operation === undefined || permission.operation === use.operation) &&
  (permission.principal === undefined || permission.principal === use.principal) &&
  (permission.destination === undefined ||
    permission.destination === "*" ||
    (use.destination !== undefined &&
      (permission.effect === "deny" ? denies : covers)(permission.destination, use.destination)));

/** What the policy says of a use. `deny` wins in any order, and only an `allow` that names an object releases it. */
export function permissionFor(policy: Policy, use: Use): "allow" | "deny" | undefined {
  const matching = policy.permissions?.filter((permission) => applies(permission, use)) ?? [];
  if (matching.some(({ effect }) => effect === "deny")) return "deny";
  return matching.some(({ object }) => object === use.object) ? "allow" : undefined;
}

export const isInScope = (policy: Policy, destination: ParsedDestination): boolean =>
  policy.scope?.some((entry) => covers(entry, destination, true)) ?? false;
