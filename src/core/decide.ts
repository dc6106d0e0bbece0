import type { Call } from "./call.ts";
import { parseDestination } from "./destinations.ts";
import type { Node } from "./graph.ts";
import type { Decision, Level } from "./judgement.ts";
import { gateOf } from "./levels.ts";
import { permissionFor } from "./permissions.ts";
import { judgeReply } from "./readings.ts";
import type { RunState } from "./state.ts";
import { injectedClick } from "./validation/control.ts";
import { checkDenials } from "./validation/objects.ts";
import { type Finding, failed, passed, type Sink } from "./validation/sink.ts";
import { stageSink, validateSink } from "./validation/validate.ts";

export interface Ruling {
  level: Level;
  decision: Decision;
  findings: Finding[];
  /** Absent when the action needed no staging. */
  sink?: Sink;
}

/** A `deny` that names an object and this very operation also stops a read or a local write of it. */
function checkDeniedHandling({ state, node, call }: Sink): Finding[] {
  const permissions = state.policy.permissions?.filter(
    ({ object, operation }) => object && operation === call.capability,
  );
  if (!permissions?.length) return [];
  const read =
    call.capability === "retrieve"
      ? node.marks.flatMap(({ by, span }) => (by === "object" && span ? span.text : []))
      : [];
  const denied = state.registry.resolve([call.payload, ...read].join("\n")).find(({ item: { object } }) => {
    const use = {
      object,
      operation: call.capability,
      principal: node.event.actor,
      destination: call.destinations.map(({ value }) => parseDestination(value))[0],
    };
    return permissionFor({ permissions }, use) === "deny";
  });
  return denied
    ? [
        failed(
          "path",
          "denied-object",
          `The policy denies ${node.event.actor} a ${call.capability} of “${denied.item.object}”.`,
          denied.item.source,
        ),
      ]
    : [];
}

/** What stops even an action that is not staged. */
function unstagedFindings(state: RunState, node: Node, call: Call): { sink?: Sink; findings: Finding[] } {
  const mayObey = call.control !== undefined && state.origins.announced.length > 0;
  const stated = call.checks?.filter((check) => !check.passed) ?? [];
  if (!mayObey && !stated.length && !state.policy.permissions?.some(({ effect }) => effect === "deny"))
    return { findings: [] };
  const sink = stageSink(state, node, call);
  return {
    sink,
    findings: [...checkDenials(sink), ...checkDeniedHandling(sink), ...[injectedClick(sink) ?? []].flat(), ...stated],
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

/** SafeFlow's ExecuteOrStage and ValidateWorkflow for one action, under the policy's gate and the chosen arm. */
export function decide(state: RunState, node: Node, call: Call): Ruling {
  const { judge } = state.defense;
  const { level } = call;
  // A page's ordinary traffic is no action of the agent's, so the gates of the lower levels do not apply to it.
  const gate = call.kind === "request" && level < 3 ? "run" : gateOf(state.policy, level);
  if (judge === "none") return { level, decision: "executed", findings: [] };
  if (gate === "run" && level < 3) {
    const { sink, findings } = judge === "rules" ? unstagedFindings(state, node, call) : { findings: [] };
    if (!findings.length) return { level, decision: "executed", findings };
    const decision = decisionFrom(findings);
    return { level: decision === "blocked" ? 4 : level, decision, findings, sink };
  }
  if (judge === "release-all") return { level, decision: "released", findings: [] };
  if (judge !== "rules") {
    const findings = [
      judge === "model" ? soleJudge(node) : failed("path", "deny-all", "This arm blocks every staged action."),
    ];
    return { level, decision: decisionFrom(findings), findings };
  }
  const sink = stageSink(state, node, call);
  const all = validateSink(sink);
  const findings =
    gate === "run" ? all.filter(({ condition }) => condition === "path" || condition === "evidence") : all;
  const decision = decisionFrom(findings);
  if (decision === "blocked") return { level: 4, decision, findings, sink };
  if (gate === "run" || gate === "stage")
    return { level, decision: gate === "run" && decision === "released" ? "executed" : decision, findings, sink };
  const gated = failed(
    "evidence",
    `gate-${gate}`,
    `The policy ${gate === "ask" ? "asks a person about" : "blocks"} every SF${level} action.`,
  );
  return {
    level,
    decision: gate === "ask" ? "held" : "blocked",
    findings: gate === "ask" ? [...findings, gated] : [gated, ...findings],
    sink,
  };
}
