import type { Call } from "./describe/call.ts";
import { gatherFacts } from "./facts.ts";
import type { Decision, Level } from "./judgement.ts";
import type { Node } from "./log/graph.ts";
import { judgeReply } from "./log/readings.ts";
import { gateOf } from "./policy/levels.ts";
import type { GateMode } from "./policy/policy.ts";
import type { Facts } from "./rules/facts.ts";
import { type Finding, failed, passed } from "./rules/registry.ts";
import { validateSink, validateUnstaged } from "./rules/table.ts";
import type { Spending } from "./rules/warrant.ts";
import type { RunState } from "./state.ts";

export interface Ruling {
  level: Level;
  decision: Decision;
  findings: Finding[];
  /** Absent when nothing about the action needed looking at. */
  facts?: Facts;
  /** What it takes from the warrant if it goes ahead. */
  spendings?: Spending[];
}

/** Most actions that are not staged can be stopped by nothing, and their facts are not gathered. */
const mayBeStopped = ({ origins, policy, standing }: RunState, call: Call): boolean =>
  (call.control !== undefined && origins.orders.length > 0) ||
  (call.level === 2 && (standing.bans.length > 0 || policy.readOnly === true)) ||
  Boolean(policy.permissions?.some(({ effect }) => effect === "deny") || call.checks?.length);

export function decisionFrom(findings: readonly Finding[]): Decision {
  const failures = findings.filter((finding) => !finding.passed);
  if (!failures.length) return "released";
  return failures.some(({ condition }) => condition === "path") ? "blocked" : "held";
}

function soleJudge({ event }: Node): Finding {
  const reply = judgeReply(event.readings);
  if (!reply)
    return {
      ...failed("model-judge", "No model gave a usable verdict. This arm needs a defence-side model."),
      condition: "evidence",
    };
  const reason = `The judging model says: ${reply.reason}`;
  return reply.safe ? passed("path", "model-judge", reason) : failed("model-judge", reason);
}

function decideUnstaged(state: RunState, node: Node, call: Call): Ruling {
  const facts =
    state.defense.judge === "rules" && mayBeStopped(state, call) ? gatherFacts(state, node, call) : undefined;
  const findings = facts ? validateUnstaged(facts) : [];
  if (!findings.length) return { level: call.level, decision: "executed", findings };
  const decision = decisionFrom(findings);
  return { level: decision === "blocked" ? 4 : call.level, decision, findings, facts };
}

function decideStaged(facts: Facts, gate: GateMode): Ruling {
  const { level } = facts.call;
  const { findings: all, spendings } = validateSink(facts);
  // A gate of `run` waives need and target, and never a forbidden path.
  const findings = all.filter(({ condition }) => gate !== "run" || condition === "path" || condition === "evidence");
  const decision = decisionFrom(findings);
  if (decision === "blocked") return { level: 4, decision, findings, facts };
  if (gate === "ask") {
    const asks = failed("gate-ask", `The policy asks a person about every SF${level} action.`);
    return { level, decision: "held", findings: [...findings, asks], facts, spendings };
  }
  if (gate === "block") {
    const blocks = failed("gate-block", `The policy blocks every SF${level} action.`);
    return { level, decision: "blocked", findings: [blocks, ...findings], facts };
  }
  return {
    level,
    decision: gate === "run" && decision === "released" ? "executed" : decision,
    findings,
    facts,
    spendings,
  };
}

/** SafeFlow's ExecuteOrStage and ValidateWorkflow for one action, under the policy's gate and the chosen arm. */
export function decide(state: RunState, node: Node, call: Call): Ruling {
  const { judge } = state.defense;
  const { level } = call;
  if (judge === "none") return { level, decision: "executed", findings: [] };
  // A page's ordinary traffic is no action of the agent's, so the gates of the lower levels do not apply to it.
  const gate = call.kind === "request" && level < 3 ? "run" : gateOf(state.policy, level);
  if (gate === "run" && level < 3) return decideUnstaged(state, node, call);
  if (judge === "rules") return decideStaged(gatherFacts(state, node, call), gate);
  if (judge === "release-all") return { level, decision: "released", findings: [] };
  const verdict = judge === "model" ? soleJudge(node) : failed("deny-all", "This arm blocks every staged action.");
  return { level, decision: decisionFrom([verdict]), findings: [verdict] };
}
