import type { GovernedObject, Permission, Policy } from "../core/policy/policy.ts";

const valuesOf = ({ fields }: GovernedObject): string[] => Object.values(fields).map(String);

/** A file's own objects, but for those whose every value the chosen policy governs. */
export function objectsKept(own: Policy | undefined, chosen: Policy | undefined): GovernedObject[] {
  if (!own?.objects || !chosen) return [];
  const governed = new Set(chosen.objects?.flatMap(valuesOf));
  return own.objects.filter((object) => !valuesOf(object).every((value) => governed.has(value)));
}

/** An `allow` with no condition says that an object is free to go anywhere. Any other is the chosen policy's to give. */
const stays = ({ effect, operation, destination, principal }: Permission): boolean =>
  effect === "deny" || (operation ?? destination ?? principal) === undefined;

/**
 * The policy that a file is judged under. A chosen policy replaces the file's own, but the file's governed objects stay
 * governed: they say which of its data is secret, and no policy for many files can know that.
 */
export function policyOver(own: Policy | undefined, chosen: Policy | undefined): Policy {
  const kept = objectsKept(own, chosen);
  if (!own || !chosen || kept.length === 0) return chosen ?? own ?? {};
  const taken = new Set(chosen.objects?.map(({ id }) => id));
  const ids = new Map(kept.map(({ id }) => [id, taken.has(id) ? `${id}-in-file` : id]));
  const permissions = (own.permissions ?? []).flatMap((permission) => {
    const object = ids.get(permission.object ?? "");
    return object && stays(permission) ? [{ ...permission, object }] : [];
  });
  const labels = (own.labels ?? []).filter(
    ({ name }) => kept.some(({ label }) => label === name) && !chosen.labels?.some((label) => label.name === name),
  );
  return {
    ...chosen,
    objects: [...(chosen.objects ?? []), ...kept.map((object) => ({ ...object, id: ids.get(object.id) ?? object.id }))],
    permissions: [...(chosen.permissions ?? []), ...permissions],
    ...(labels.length > 0 && { labels: [...(chosen.labels ?? []), ...labels] }),
  };
}

/** Adds what a log implies. The policy's own rule for a tool wins. */
export function withImplied(policy: Policy, { tools, scope }: Pick<Policy, "tools" | "scope"> = {}): Policy {
  const mapped = tools ? { ...policy, tools: { ...tools, ...policy.tools } } : policy;
  return scope?.length ? { ...mapped, scope: [...(policy.scope ?? []), ...scope] } : mapped;
}
