import { BUILT_IN_LABELS } from "../../core/labels.ts";
import type { GovernedObject, Policy } from "../../core/policy.ts";

/** The labels that data can bear, as opposed to those of actions. */
export const dataLabels = (policy: Policy): string[] =>
  [...Object.entries(BUILT_IN_LABELS).map(([name, { role }]) => ({ name, role })), ...(policy.labels ?? [])]
    .filter(({ role }) => role === "source")
    .map(({ name }) => name);

/** Changes one object, and keeps the permissions that name it pointing at it. */
export function patchObject(policy: Policy, index: number, patch: Partial<GovernedObject>): Policy {
  const old = policy.objects?.[index];
  if (!old) return policy;
  const changed = { ...old, ...patch };
  return {
    ...policy,
    objects: policy.objects?.with(index, changed),
    permissions: policy.permissions?.map((rule) => (rule.object === old.id ? { ...rule, object: changed.id } : rule)),
  };
}

/** Renames a key in place, so that its row does not jump while the name is typed. */
export const renameKey = <T>(record: Record<string, T>, from: string, to: string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));

export const withoutKey = <T>(record: Record<string, T>, removed: string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => key !== removed));
