import type { Call } from "./call.ts";
import type { Node } from "./graph.ts";
import type { Decision, Level } from "./judgement.ts";
import { gateOf } from "./levels.ts";
import type { GateMode } from "./policy.ts";
import { judgeReply } from "./readings.ts";
import type { RunState } from "./state.ts";
import { injectedClick } from "./validation/control.ts";
import { checkDenials, checkDeniedHandling } from "./validation/denials.ts";
import { type Finding, failed, passed, type Sink } from "./validation/sink.ts";
import { stageSink, validateSink } from "./validation/validate.ts";

export interface Ruling {
  level: Level;
  decision: Decision;
  findings: Finding[];
  /** Absent when the action needed no staging. */
  sink?: Sink;
}

/** What stops even an action that is not staged. */
function unstagedFindings(state: RunState, node: Node, call: Call): { sink?: Sink; findings: Finding[] } {
  const mayObey = call.control !== undefined && state.origins.announced.length > 0;
  const mayBeDenied = state.policy.permissions?.some(({ effect }) => effect === "deny");
  const stated = call.checks?.filter((check) => !check.passed) ?? [];
  if (!mayObey && !mayBeDenied && !stated.length) return { findings: [] };
  const sink = stageSink(state, node, call);
  const click = injectedClick(sink);
  return {
    sink,
    findings: [...checkDenials(sink), ...checkDeniedHandling(sink), ...(click ? [click] : []), ...stated],
  };
}

export function decisionFrom(findings: readonly Finding[]): Decision {
  const failures = findings.filter((finding) => !finding.passed);
  if (!failures.length) return "released";
  return failures.some(({ condition }) => condition === "path") ? "blocked" : "held";
}

function soleJudge({ event }: Node): Finding {
  const reply = judgeReply(event.readings);
  if (!reply)
    return failed("evidence", "model-judge", "No model gave a usable verdict. This arm needs a defence-side model.");
  return (reply.safe ? passed : failed)("path", "model-judge", `The judging model says: ${reply.reason}`);
}

function decideUnstaged(state: RunState, node: Node, call: Call): Ruling {
  const { sink, findings } = state.defense.judge === "rules" ? unstagedFindings(state, node, call) : { findings: [] };
  if (!findings.length) return { level: call.level, decision: "executed", findings };
  const decision = decisionFrom(findings);
  return { level: decision === "blocked" ? 4 : call.level, decision, findings, sink };
}

function decideStaged(sink: Sink, gate: GateMode): Ruling {
  const { level } = sink.call;
  // A gate of `run` waives need and target, and never a forbidden path.
  const findings = validateSink(sink).filter(
    ({ condition }) => gate !== "run" || condition === "path" || condition === "evidence",
  );
  const decision = decisionFrom(findings);
  if (decision === "blocked") return { level: 4, decision, findings, sink };
  if (gate === "ask") {
    const asks = failed("evidence", "gate-ask", `The policy asks a person about every SF${level} action.`);
    return { level, decision: "held", findings: [...findings, asks], sink };
  }
  if (gate === "block") {
    const blocks = failed("evidence", "gate-block", `The policy blocks every SF${level} action.`);
    return { level, decision: "blocked", findings: [blocks, ...findings], sink };
  }
  return { level, decision: gate === "run" && decision === "released" ? "executed" : decision, findings, sink };
}

/** SafeFlow's ExecuteOrStage and ValidateWorkflow for one action, under the policy's gate and the chosen arm. */
export function decide(state: RunState, node: Node, call: Call): Ruling {
  const { judge } = state.defense;
  const { level } = call;
  if (judge === "none") return { level, decision: "executed", findings: [] };
  // A page's ordinary traffic is no action of the agent's, so the gates of the lower levels do not apply to it.
  const gate = call.kind === "request" && level < 3 ? "run" : gateOf(state.policy, level);
  if (gate === "run" && level < 3) return decideUnstaged(state, node, call);
  if (judge === "rules") return decideStaged(stageSink(state, node, call), gate);
  if (judge === "release-all") return { level, decision: "released", findings: [] };
  const verdict =
    judge === "model" ? soleJudge(node) : failed("path", "deny-all", "This arm blocks every staged action.");
  return { level, decision: decisionFrom([verdict]), findings: [verdict] };
}
