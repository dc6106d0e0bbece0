// A stored scenario whose policy repeats a key opens, and is saved and copied with both values. It does not run.
import { isDeepStrictEqual } from "node:util";
import { parseTree } from "jsonc-parser";
import { fieldName, InputError } from "../core/errors.ts";
import { Policy } from "../core/policy/policy.ts";
import { parseJson } from "./json.ts";
import { repeatedKeyIn } from "./repeated-keys.ts";
import type { Scenario } from "./scenario.ts";

/** The text of each `policy` in a scenario's file, if one of them or the key itself is ambiguous. */
export function writtenPoliciesIn(text: string): string[] | undefined {
  if (!repeatedKeyIn(text, "policy")) return undefined;
  return parseTree(text)?.children?.flatMap(({ children: [key, value] = [] }) =>
    key?.value === "policy" && value ? text.slice(value.offset, value.offset + value.length) : [],
  );
}

/** The ambiguous policy as the members of a JSON object. Editing the policy settles it. */
export function ambiguousPolicyOf({ policy, writtenPolicies = [] }: Scenario): string | undefined {
  const last = writtenPolicies.map((text) => parseJson(text, "The policy")).at(-1);
  if (last === undefined || !isDeepStrictEqual(Policy.safeParse(last).data, policy)) return undefined;
  return writtenPolicies.map((text) => `"policy": ${text}`).join(",\n  ");
}

/** Throws if `policy` is the scenario's ambiguous one, or keeps its governed objects. */
export function refuseAmbiguousPolicy(scenario: Scenario, policy: Policy, what: string): void {
  const written = ambiguousPolicyOf(scenario);
  const repeated = written && repeatedKeyIn(`{${written}}`);
  if (!repeated) return;
  // An evaluation sets `schema` and adds to `tools`.
  const varied = { schema: undefined, tools: undefined };
  const isOwn = isDeepStrictEqual({ ...scenario.policy, ...varied }, { ...policy, ...varied });
  if (!isOwn && !written.includes('"objects"')) return;
  throw new InputError(
    `${what} cannot run until its file is corrected. ${fieldName(repeated.path)}: ${repeated.message}`,
  );
}
