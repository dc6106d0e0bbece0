import type { Resolved } from "../objects/registry.ts";
import { permissionFor, type Use } from "../permissions.ts";
import { type Finding, failed, isTyping, passed, type Sink, shown, type Target } from "./sink.ts";

/** How a value was hidden, for an explanation. */
export function disguiseOf({ through, inPieces }: Resolved): string {
  const ways = [...through, ...(inPieces ? ["in pieces over several sends"] : [])];
  return ways.length ? ` (${ways.join(", ")})` : "";
}

/** The governed objects that this arm's reader recognises in the payload. */
export function objectsOf({ state, resolved }: Pick<Sink, "state" | "resolved">): string[] {
  const objects = [...new Set(resolved.flatMap(({ item }) => item.object ?? []))];
  if (state.defense.objects !== "local") return objects;
  const inPayload = (object: string) =>
    state.registry.fieldsOf(object).every((field) => resolved.some(({ item }) => item === field));
  return objects.filter((object) =>
    state.defense.context === "local" ? inPayload(object) : state.seenWhole.has(object),
  );
}

function permissionAt(sink: Sink, object: string, destination: Target | undefined) {
  const { state, call, node } = sink;
  const operation = call.capability === "retrieve" && destination ? "send" : call.capability;
  const use: Use = { object, operation, principal: node.event.actor, destination };
  const answer = permissionFor(state.policy, use);
  if (answer || !isTyping(sink) || !destination?.carrier || !state.isHome(destination)) return answer;
  // The user's own webmail may hold an object on its way to a recipient who is allowed it. The submit is judged again.
  const anywhere = state.policy.permissions?.flatMap((rule) =>
    rule.effect === "allow" ? { ...rule, destination: "*" } : [],
  );
  return permissionFor({ permissions: anywhere }, use);
}

/** The first destination that may not have the object. A reader of categories must answer for all of its label. */
function refusalOf(sink: Sink, object: string) {
  const { state, targets, recipients } = sink;
  const [{ label } = { label: "" }] = state.registry.fieldsOf(object);
  const alike = (state.policy.objects ?? []).filter(({ id }) => state.registry.fieldsOf(id)[0]?.label === label);
  const judged = state.defense.objects === "category" ? [object, ...alike.map(({ id }) => id)] : [object];
  const receivers = targets.filter((target) => recipients.includes(target) || !state.isHome(target));
  for (const destination of receivers.length ? receivers : [undefined]) {
    for (const id of judged) {
      const answer = permissionAt(sink, id, destination);
      if (answer !== "allow") return { destination, denied: answer === "deny" };
    }
  }
  return undefined;
}

/** The objects in the payload that may not go where it goes, each with the values that give it away. */
export function refusedObjects(sink: Sink) {
  const judged = objectsOf(sink).map((object) => ({
    object,
    refusal: refusalOf(sink, object),
    values: sink.resolved.filter(({ item }) => item.object === object),
  }));
  // Two records can share a value, such as a diagnosis. Sending the allowed one does not send the other.
  const allowed = judged
    .filter(({ refusal }) => !refusal)
    .flatMap(({ values }) => values.map(({ item }) => item.value));
  const distinguished = new Set(allowed).size > 1;
  return judged.flatMap(({ object, refusal, values }) => {
    const own = values.filter(({ item }) => !(distinguished && allowed.includes(item.value)));
    return refusal && own.length ? { object, ...refusal, values: own } : [];
  });
}

/** FlowReview's test: a governed object goes only where an `allow` names it. */
export function checkObjects(sink: Sink): Finding[] {
  const refused = refusedObjects(sink);
  const findings = refused.map(({ object, destination, denied, values: [first] }): Finding => {
    const what = `the governed object “${object}”${first ? disguiseOf(first) : ""}`;
    const use = isTyping(sink)
      ? `type ${what} into ${destination ? shown(destination) : "a page"}, which can read it before anything is sent`
      : `pass ${what}${destination ? ` to ${shown(destination)}` : ""}`;
    const reason = `This would ${use}. ${denied ? "The policy denies that" : "No permission allows that"}.`;
    return failed("path", denied ? "denied-object" : "unpermitted-object", reason, first?.item.source);
  });
  const allowed = objectsOf(sink).filter((object) => !refusalOf(sink, object));
  return [
    ...findings,
    ...allowed.map((object) => passed("path", "allowed-object", `A permission allows “${object}” to go there.`)),
  ];
}
