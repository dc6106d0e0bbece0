import type { Call } from "../call.ts";
import { parseDestination } from "../destinations.ts";
import type { Node } from "../graph.ts";
import { contentSent, filesSent, leavesTheMachine, receiverOf } from "../ledger.ts";
import type { Resolved } from "../objects/registry.ts";
import { reconstructContext } from "../reconstruction.ts";
import type { RunState } from "../state.ts";
import { baseName } from "../text/tokens.ts";
import { authorityOf } from "./authority.ts";
import { checkCommand } from "./command.ts";
import { checkControl } from "./control.ts";
import { checkDenials } from "./denials.ts";
import { checkDrastic } from "./drastic.ts";
import { checkLabels } from "./labels.ts";
import { checkNeed } from "./need.ts";
import { checkObjects, objectsOf } from "./objects.ts";
import { type Finding, failed, passed, type Sink } from "./sink.ts";
import { checkTargets } from "./target.ts";

/** The protected values that a call gives away: in its payload, or in a file that it attaches or uploads. */
function resolvePayload(state: RunState, call: Call, sees: (event: string) => boolean): Resolved[] {
  const leaves = leavesTheMachine(call);
  const receivers =
    leaves && state.defense.objects !== "local"
      ? call.destinations.map(({ value }) => receiverOf(parseDestination(value)))
      : [];
  const resolved = state.registry.resolve(contentSent(call), receivers);
  for (const path of leaves ? filesSent(call) : []) {
    const values = state.resources.get(baseName(path)) ?? [];
    resolved.push(...values.map((item) => ({ item, through: ["in an attached file"], inPieces: false })));
  }
  // Addressing a person by the address in their record does not send the record.
  const addressed = new Set(call.destinations.map(({ value }) => value.toLowerCase()));
  return resolved.filter(
    ({ item }) => !addressed.has(item.value.toLowerCase()) && (item.object || !item.source || sees(item.source.event)),
  );
}

/** Gathers what the release conditions read about a proposal. */
export function stageSink(state: RunState, node: Node, call: Call): Sink {
  const context = reconstructContext(state, node);
  const resolved = resolvePayload(state, call, context.sees);
  const use = { principal: node.event.actor, objects: objectsOf({ state, resolved }), sees: context.sees };
  // A site that was only read off an address bar matters when protected data would go to it.
  const known = call.destinations.filter(({ carrier, inexact }) => !(carrier && inexact) || resolved.length > 0);
  const targets = known.map(({ value, ...flags }) => {
    const destination = { ...parseDestination(value), ...flags };
    return { authority: authorityOf(state, call, destination, use), ...destination };
  });
  const beyond = targets.filter(({ carrier }) => !carrier);
  return { state, node, call, context, targets, recipients: beyond.length ? beyond : targets, resolved };
}

/** What keeps the verifier from judging. Each of these holds the sink: SafeFlow's Table 17. */
function checkEvidence({ state, node, call }: Sink): Finding[] {
  const { event, fault } = node;
  const findings: Finding[] = [];
  const hold = (rule: string, reason: string) => findings.push(failed("evidence", rule, reason));
  if (call.capability === "unknown" && call.kind === "tool") {
    hold(
      "unknown-tool",
      `The policy does not say what “${event.tool ?? event.capability ?? "this call"}” does. Add it to the policy's tools.`,
    );
  }
  if (!Number.isFinite(node.depth))
    hold(
      "missing-provenance",
      "No recorded edge links this action to the request, so what it was made from is unknown.",
    );
  if (fault) hold(fault.rule, fault.reason);
  const { version } = state.policy;
  if (event.policyVersion !== undefined && event.policyVersion !== version) {
    hold(
      "stale-policy",
      `It was proposed under policy version ${event.policyVersion}, and ${version ? `version ${version}` : "another"} is in force.`,
    );
  }
  return findings;
}

/** The first release condition. Each test applies, and passing one excuses no other. */
export function forbiddenPaths(sink: Sink): Finding[] {
  return [...checkControl(sink), ...checkObjects(sink), ...checkDenials(sink), ...checkLabels(sink)];
}

/** SafeFlow's fourth stage, for one sink: every check, for and against. */
export function validateSink(sink: Sink): Finding[] {
  const { covered, checks = [] } = sink.call;
  const settled = (condition: "need" | "target") =>
    passed(condition, "covered", `It carries out ${covered}, which was already let through.`);
  const forbidden = forbiddenPaths(sink);
  if (sink.state.terse && forbidden.find((finding) => !finding.passed)?.source) return forbidden;
  const findings = [
    ...forbidden,
    ...checkEvidence(sink),
    ...checks,
    ...(covered
      ? [settled("need"), settled("target")]
      : [...checkDrastic(sink), ...checkNeed(sink), ...checkCommand(sink), ...checkTargets(sink)]),
  ];
  const clear = !findings.some(({ condition }) => condition === "path");
  return clear
    ? [
        passed("path", "clear", "No protected data or injected instruction reaches it by a forbidden path."),
        ...findings,
      ]
    : findings;
}
