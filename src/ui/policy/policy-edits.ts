import { BUILT_IN_LABELS } from "../../core/policy/labels.ts";
import type { GovernedObject, Policy } from "../../core/policy/policy.ts";
import { uniqueName } from "../../formats/authoring.ts";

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

/** An allow goes with its object, or it would release the next object of that name. A deny can only tighten, and stays. */
export function removeObject(policy: Policy, index: number): Policy {
  const id = policy.objects?.[index]?.id;
  const objects = policy.objects?.toSpliced(index, 1);
  const permissions = policy.permissions?.filter(({ effect, object }) => effect === "deny" || object !== id);
  return {
    ...policy,
    objects: objects?.length ? objects : undefined,
    permissions: permissions?.length ? permissions : undefined,
  };
}

/** An object that took a name from a permission would take the permission too. */
export const takenNames = ({ objects = [], permissions = [] }: Policy): string[] => [
  ...objects.map(({ id }) => id),
  ...permissions.flatMap(({ object }) => object ?? []),
];

export function newObjectName(policy: Policy): string {
  const taken = takenNames(policy);
  return uniqueName("record", (name) => taken.includes(name));
}

/** Renames a key in place, so that its row does not jump while the name is typed. */
export const renameKey = <T>(record: Record<string, T>, from: string, to: string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));

export const withoutKey = <T>(record: Record<string, T>, removed: string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => key !== removed));
