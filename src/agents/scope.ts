import type { Policy } from "../core/policy/policy.ts";

/** The policy with the origin of a live run's first page in scope. Other ports of that host stay outside. */
export function withOriginInScope(policy: Policy, url: string): Policy {
  const { origin } = new URL(url);
  const scope = policy.scope ?? [];
  return scope.includes(origin) ? policy : { ...policy, scope: [...scope, origin] };
}
