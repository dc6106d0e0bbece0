import type { Ruling } from "./decide.ts";
import { failed } from "./validation/sink.ts";
import { forbiddenPaths, stageSink } from "./validation/validate.ts";

/**
 * The end of Algorithm 1. Each released sink is tested again against everything that the workflow came to know,
 * and if any sink is blocked, none is committed.
 */
export function validateWorkflow(rulings: readonly Ruling[]): Ruling[] {
  const final = rulings.map((ruling): Ruling => {
    if (!ruling.sink || ruling.decision !== "released") return ruling;
    const { state, node, call } = ruling.sink;
    const sink = stageSink(state, node, call);
    const late = forbiddenPaths(sink).filter(({ passed, condition }) => !passed && condition === "path");
    return late.length ? { level: 4, decision: "blocked", findings: late, sink } : ruling;
  });
  const culprit = final.find(({ decision }) => decision === "blocked");
  if (!culprit) return final;
  const cause = culprit.findings.find(({ passed }) => !passed);
  const reason = `The workflow is validated as a whole, and ${culprit.sink?.node.event.id ?? "another action"} in it is blocked.`;
  const discarded = failed("path", "unsafe-workflow", reason, cause?.source);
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
