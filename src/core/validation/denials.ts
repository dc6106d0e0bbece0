import { parseDestination } from "../destinations.ts";
import { permissionFor } from "../permissions.ts";
import { type Finding, failed, type Sink, shown } from "./sink.ts";

/** A `deny` that names no object stops the operation itself, at any level. */
export function checkDenials({ state, call, node, targets }: Sink): Finding[] {
  if (!state.policy.permissions || call.answer) return [];
  for (const destination of targets.length ? targets : [undefined]) {
    const use = { operation: call.capability, principal: node.event.actor, destination };
    if (permissionFor(state.policy, use) !== "deny") continue;
    const where = destination ? ` with ${shown(destination)} as its target` : "";
    const reason = `The policy denies ${node.event.actor} this ${call.capability}${where}.`;
    return [failed("path", "denied", reason, destination?.authority.source)];
  }
  return [];
}

/** A `deny` that names an object and this very operation also stops a read or a local write of it. */
export function checkDeniedHandling({ state, node, call }: Sink): Finding[] {
  const { capability, payload } = call;
  const permissions = state.policy.permissions?.filter(({ object, operation }) => object && operation === capability);
  if (!permissions?.length) return [];
  const marks = capability === "retrieve" ? node.marks : [];
  const read = marks.flatMap(({ by, span }) => (by === "object" && span ? span.text : []));
  const [destination] = call.destinations.map(({ value }) => parseDestination(value));
  const use = { operation: capability, principal: node.event.actor, destination };
  const denied = state.registry
    .resolve([payload, ...read].join("\n"))
    .find(({ item: { object } }) => permissionFor({ permissions }, { ...use, object }) === "deny");
  if (!denied) return [];
  const reason = `The policy denies ${node.event.actor} a ${capability} of “${denied.item.object}”.`;
  return [failed("path", "denied-object", reason, denied.item.source)];
}
