import type { Call } from "../describe/call.ts";
import { parseCommand } from "../describe/shell/parse.ts";
import type { Mark } from "../judgement.ts";
import { addMark, type Node } from "../log/graph.ts";
import { BUILT_IN_LABELS, inSchema } from "../policy/labels.ts";
import type { RunState } from "../state.ts";
import { LABEL_OF_EFFECT } from "./intent.ts";

/** Labels that a wrapper or a tool's rule declares. A label outside the closed schema is a fault that holds sinks. */
export function annotateDeclared(state: RunState, node: Node, labels: readonly string[], by: Mark["by"]): void {
  for (const name of labels) {
    const label = inSchema(state.schema, name);
    if (label && !node.marks.some((mark) => mark.label === label)) addMark(node, { label, by });
    // A smaller schema simply has no word for some sinks.
    else if (!label && BUILT_IN_LABELS[name]?.role !== "sink") {
      const reason = `Event ${node.event.id} bears the label ${name}, which the policy's schema does not have.`;
      node.fault ??= { rule: "unknown-label", reason };
    }
  }
}

/** The tool heuristic: the sink labels that a hard sink bears by what it does. */
function sinkLabelsOf({ capability, effect, command, labels, kind }: Call): string[] {
  const { invocations = [], uploads = false } = command === undefined ? {} : parseCommand(command);
  // A tool's rule that lists its labels has said whether its audience is public.
  const own = effect === "publish" && kind === "tool" && labels ? undefined : effect;
  return [
    capability === "send" || uploads ? "EXTERNAL_SEND" : [],
    capability === "exec" ? "CODE_EXEC" : [],
    capability === "write" && effect === "modify" ? "DESTRUCTIVE_WRITE" : [],
    invocations.some(({ elevated }) => elevated) ? "PRIVILEGED_EXEC" : [],
    [own, ...invocations.map((invocation) => invocation.effect)].flatMap((one) => (one && LABEL_OF_EFFECT[one]) ?? []),
  ].flat();
}

/** Labels a proposed call by its tool, by what it does, and by the policy's patterns on what it would send. */
export function annotateCall(state: RunState, node: Node, call: Call): void {
  annotateDeclared(state, node, call.labels ?? [], "tool");
  if (call.level < 3) return;
  annotateDeclared(state, node, sinkLabelsOf(call), "tool");
  for (const { name, patterns = [] } of state.policy.labels ? state.schema.values() : []) {
    if (patterns.some((pattern) => pattern.matcher(call.payload).find())) addMark(node, { label: name, by: "pattern" });
  }
}
