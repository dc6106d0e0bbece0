import { z } from "zod";
import { Permission, Policy, ToolRule } from "../../core/policy/policy.ts";

/** One edit that can be made to any policy, so that its effect on other runs can be asked for. */
export const PolicyChange = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("add-permission"), permission: Permission }),
  z.strictObject({ kind: z.literal("remove-permission"), permission: Permission }),
  z.strictObject({ kind: z.literal("add-scope"), host: z.string().min(1) }),
  z.strictObject({ kind: z.literal("declare-tool"), name: z.string(), rule: ToolRule }),
  z.strictObject({ kind: z.literal("remove-label-rule"), label: z.string() }),
  z.strictObject({ kind: z.literal("set-gate"), gate: Policy.shape.gate.unwrap() }),
  z.strictObject({ kind: z.literal("set-schema"), schema: Policy.shape.schema.unwrap() }),
]);
export type PolicyChange = z.infer<typeof PolicyChange>;

const isSamePermission = (a: Permission, b: Permission): boolean =>
  Permission.keyof().options.every((field) => a[field] === b[field]);

function applyChange(policy: Policy, change: PolicyChange): Policy {
  const { permissions = [], scope = [] } = policy;
  switch (change.kind) {
    case "add-permission":
      return { ...policy, permissions: [...permissions, change.permission] };
    case "remove-permission":
      return { ...policy, permissions: permissions.filter((rule) => !isSamePermission(rule, change.permission)) };
    case "add-scope":
      return { ...policy, scope: [...new Set([...scope, change.host])] };
    case "declare-tool":
      return { ...policy, tools: { ...policy.tools, [change.name]: change.rule } };
    case "remove-label-rule":
      return {
        ...policy,
        labels: policy.labels?.map((label) => (label.name === change.label ? { ...label, rule: undefined } : label)),
      };
    case "set-gate":
      return { ...policy, gate: { ...policy.gate, ...change.gate } };
    case "set-schema":
      return { ...policy, schema: change.schema };
  }
}

export const applyChanges = (policy: Policy, changes: readonly PolicyChange[]): Policy =>
  changes.reduce(applyChange, policy);

function describeUse({ principal = "anyone", operation, object, destination }: Permission): string {
  const what = object === undefined ? "" : ` “${object}”`;
  const preposition = operation === "send" ? "to" : "at";
  return `${principal} to ${operation ?? "use"}${what}${destination === undefined ? "" : ` ${preposition} ${destination}`}`;
}

export function describeChange(change: PolicyChange): string {
  switch (change.kind) {
    case "add-permission":
      return `${change.permission.effect === "allow" ? "Allow" : "Forbid"} ${describeUse(change.permission)}`;
    case "remove-permission": {
      const verb = change.permission.effect === "allow" ? "allows" : "forbids";
      return `Remove the rule that ${verb} ${describeUse(change.permission)}`;
    }
    case "add-scope":
      return `Add ${change.host} to the scope`;
    case "declare-tool":
      return `Declare “${change.name}” as a ${change.rule.capability} tool, if that is all it does`;
    case "remove-label-rule":
      return `Remove the rule of the label ${change.label}`;
    case "set-gate":
      return Object.entries(change.gate)
        .map(([level, mode]) => `Set the gate of ${level} to “${mode}”`)
        .join(". ");
    case "set-schema":
      return `Use the schema of ${change.schema} labels`;
  }
}
