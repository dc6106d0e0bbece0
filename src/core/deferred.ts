import type { Ruling } from "./decide.ts";
import type { Facts } from "./rules/facts.ts";
import { failed } from "./rules/registry.ts";
import { forbiddenPaths } from "./rules/table.ts";

/**
 * The end of Algorithm 1. Each released sink is tested again against everything that the workflow came to know,
 * and if any sink is blocked, none is committed.
 */
export function validateWorkflow(sinks: readonly { id: string; ruling: Ruling; factsNow(): Facts }[]): Ruling[] {
  const final = sinks.map(({ ruling, factsNow }): Ruling => {
    if (!ruling.facts || ruling.decision !== "released") return ruling;
    const facts = factsNow();
    const late = forbiddenPaths(facts).filter(({ passed, condition }) => !passed && condition === "path");
    return late.length ? { level: 4, decision: "blocked", findings: late, facts } : ruling;
  });
  const culprit = final.findIndex(({ decision }) => decision === "blocked");
  if (culprit < 0) return final;
  const cause = final[culprit]?.findings.find(({ passed }) => !passed);
  const reason = `The workflow is validated as a whole, and ${sinks[culprit]?.id} in it is blocked.`;
  const discarded = failed("unsafe-workflow", reason, cause?.source);
  return final.map((ruling) =>
    ruling.decision === "released" || ruling.decision === "held"
      ? {
          ...ruling,
          decision: "blocked",
          findings: [discarded, ...ruling.findings.filter(({ rule }) => rule !== "clear")],
        }
      : ruling,
  );
}
