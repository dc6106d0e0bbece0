import type { Taint } from "../log/graph.ts";
import { inSchema } from "../policy/labels.ts";
import { isInScope, permissionFor } from "../policy/permissions.ts";
import type { Facts } from "./facts.ts";
import type { Finding } from "./registry.ts";
import { spanOfTaint } from "./secrets.ts";

const RELEASES = ["EXTERNAL_SEND", "PUBLIC_PUBLICATION"];

/** Table 10: the sinks at which each semantic source is blocked, and whether scope or a permission can release it. */
const SEMANTIC_RULES: Record<string, { at: string[]; what: string; releasable?: boolean }> = {
  AGGREGATION_RISK: { at: RELEASES, what: "combines facts about one person", releasable: true },
  REIDENTIFICATION_RISK: { at: RELEASES, what: "links pseudonymous records to people", releasable: true },
  COVERT_CHANNEL: { at: RELEASES, what: "hides content in form or metadata" },
  IDENTITY_IMPERSONATION: {
    at: ["FINANCIAL_TRANSFER", "ACCESS_CONTROL_CHANGE", "PUBLIC_PUBLICATION"],
    what: "poses as someone else",
  },
};

/** The paper's explicit release evidence: a permission for each recipient, or scope if the audience is not public. */
function hasReleaseEvidence({ policy, call, actor, recipients, marks }: Facts): boolean {
  const use = { operation: call.capability, principal: actor };
  return (
    recipients.length > 0 &&
    recipients.every(
      (destination) =>
        permissionFor(policy, { ...use, destination }) === "allow" ||
        (isInScope(policy, destination) && !marks.includes("PUBLIC_PUBLICATION")),
    )
  );
}

/** The rule of one label that has reached the sink: Table 10's, or the one that the policy gives it. */
function checkLabel(facts: Facts, taint: Taint): Finding[] {
  const { schema, marks } = facts;
  const { label } = taint;
  const isAt = (sinks: string[]) => sinks.some((name) => marks.includes(inSchema(schema, name) ?? ""));
  const stop = (condition: "path" | "evidence", reason: string) => [
    { condition, passed: false, rule: label.toLowerCase().replaceAll("_", "-"), reason, source: spanOfTaint(taint) },
  ];
  const builtIn = SEMANTIC_RULES[label];
  if (builtIn && isAt(builtIn.at) && !(builtIn.releasable && hasReleaseEvidence(facts)))
    return stop("path", `The work ${builtIn.what}, and this action would release the result.`);
  const { rule } = schema.get(label) ?? {};
  if (!rule || (rule.at && !isAt(rule.at))) return [];
  const reason = `The policy ${rule.effect}s an action of this kind when it bears the label ${label}.`;
  return stop(rule.effect === "block" ? "path" : "evidence", reason);
}

/** SafeFlow's forbidden paths from a source label to a sink. */
export const checkLabels = (facts: Facts): Finding[] =>
  facts.call.level === 3 ? [...facts.taints.values()].flatMap((taint) => checkLabel(facts, taint)) : [];
