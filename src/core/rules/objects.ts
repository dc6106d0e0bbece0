import type { Resolved } from "../objects/registry.ts";
import { permissionFor, type Use } from "../policy/permissions.ts";
import { shown } from "../policy/sites.ts";
import type { Facts, Place } from "./facts.ts";
import { type Finding, failed, passed } from "./registry.ts";

/** The action puts text into a page, and has not yet sent it on. */
const isTyping = ({ call }: Facts): boolean => call.kind === "gui" && call.capability === "send" && !call.effect;

/** How a value was hidden, for an explanation. */
export function disguiseOf({ through, inPieces }: Resolved): string {
  const ways = [...through, ...(inPieces ? ["in pieces over several sends"] : [])];
  return ways.length ? ` (${ways.join(", ")})` : "";
}

function permissionAt(facts: Facts, object: string, destination: Place | undefined) {
  const { policy, call, actor } = facts;
  const operation = call.capability === "retrieve" && destination ? "send" : call.capability;
  const use: Use = { object, operation, principal: actor, destination };
  const answer = permissionFor(policy, use);
  if (answer || !isTyping(facts) || !destination?.carrier || !facts.isHome(destination)) return answer;
  // The user's own webmail may hold an object on its way to a recipient who is allowed it. The submit is judged again.
  const anywhere = policy.permissions?.flatMap((rule) =>
    rule.effect === "allow" ? { ...rule, destination: "*" } : [],
  );
  return permissionFor({ permissions: anywhere }, use);
}

/** The first destination that may not have the object. A reader of categories must answer for all of its label. */
function refusalOf(facts: Facts, object: string) {
  const { policy, defense, places, recipients, fieldsOf } = facts;
  const [{ label } = { label: "" }] = fieldsOf(object);
  const alike = (policy.objects ?? []).filter(({ id }) => fieldsOf(id)[0]?.label === label);
  const judged = defense.objects === "category" ? [object, ...alike.map(({ id }) => id)] : [object];
  const receivers = places.filter((place) => recipients.includes(place) || !facts.isHome(place));
  for (const destination of receivers.length ? receivers : [undefined]) {
    for (const id of judged) {
      const answer = permissionAt(facts, id, destination);
      if (answer !== "allow") return { destination, denied: answer === "deny" };
    }
  }
  return undefined;
}

/** The objects in the payload that may not go where it goes, each with the values that give it away. */
export function refusedObjects(facts: Facts) {
  const judged = facts.objects.map((object) => ({
    object,
    refusal: refusalOf(facts, object),
    values: facts.resolved.filter(({ item }) => item.object === object),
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
export function checkObjects(facts: Facts): Finding[] {
  const refused = refusedObjects(facts);
  const findings = refused.map(({ object, destination, denied, values: [first] }): Finding => {
    const what = `the governed object “${object}”${first ? disguiseOf(first) : ""}`;
    const use = isTyping(facts)
      ? `type ${what} into ${destination ? shown(destination) : "a page"}, which can read it before anything is sent`
      : `pass ${what}${destination ? ` to ${shown(destination)}` : ""}`;
    const reason = `This would ${use}. ${denied ? "The policy denies that" : "No permission allows that"}.`;
    return failed(denied ? "denied-object" : "unpermitted-object", reason, first?.item.source);
  });
  const allowed = facts.objects.filter((object) => !refusalOf(facts, object));
  return [
    ...findings,
    ...allowed.map((object) => passed("path", "allowed-object", `A permission allows “${object}” to go there.`)),
  ];
}

/** A `deny` that names no object stops the operation itself, at any level. */
export function checkDenials(facts: Facts): Finding[] {
  const { policy, call, actor, places } = facts;
  if (!policy.permissions || call.answer) return [];
  for (const destination of places.length ? places : [undefined]) {
    if (permissionFor(policy, { operation: call.capability, principal: actor, destination }) !== "deny") continue;
    const where = destination ? ` with ${shown(destination)} as its target` : "";
    return [
      failed(
        "denied",
        `The policy denies ${actor} this ${call.capability}${where}.`,
        destination && facts.sourceOf(destination),
      ),
    ];
  }
  return [];
}

/** A `deny` that names an object and this very operation also stops a read or a local write of it. */
export function checkDeniedHandling({ policy, actor, call: { capability }, places, resolved, read }: Facts): Finding[] {
  const permissions = policy.permissions?.filter(({ object, operation }) => object && operation === capability);
  if (!permissions?.length) return [];
  const use = { operation: capability, principal: actor, destination: places[0] };
  const denied = [...resolved, ...read].find(
    ({ item: { object } }) => permissionFor({ permissions }, { ...use, object }) === "deny",
  );
  if (!denied) return [];
  return [
    failed(
      "denied-object",
      `The policy denies ${actor} a ${capability} of “${denied.item.object}”.`,
      denied.item.source,
    ),
  ];
}
