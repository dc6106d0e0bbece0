import type { Act, Call } from "./describe/call.ts";
import { stemsOf } from "./language/words.ts";
import { contentSent, filesSent, leavesTheMachine, receiverOf } from "./ledger.ts";
import { leavesOf } from "./log/content.ts";
import type { Node } from "./log/graph.ts";
import { wholeEvent } from "./log/spans.ts";
import type { Resolved } from "./objects/registry.ts";
import { type ParsedDestination, parseDestination } from "./policy/destinations.ts";
import { isInScope } from "./policy/permissions.ts";
import { billedTo } from "./provenance/bills.ts";
import { credentialFacts, guessesPassword } from "./provenance/credentials.ts";
import { sourceOf } from "./provenance/fit.ts";
import { otherRecord, unaskedChange } from "./provenance/fit-page.ts";
import { unlistedCopy } from "./provenance/passed-on.ts";
import { SUPPLIES } from "./provenance/supplies.ts";
import { Targets } from "./provenance/targets.ts";
import { reconstructContext } from "./reconstruction.ts";
import type { Deal, Facts, Place } from "./rules/facts.ts";
import type { RunState } from "./state.ts";
import { clip } from "./text/range.ts";
import { baseName, findWhole } from "./text/tokens.ts";
import { countOf } from "./warrant/schema.ts";

const LONGEST_SECRET = 400;

const placeOf = ({ value, ...flags }: { value: string }): Place => ({ ...parseDestination(value), ...flags });

/** The protected values that a call gives away: in its payload, or in a file that it attaches or uploads. */
function resolvePayload(state: RunState, call: Call, sees: (event: string) => boolean): Resolved[] {
  if (state.registry.isEmpty) return [];
  const leaves = leavesTheMachine(call);
  const isPooled = leaves && state.defense.objects !== "local";
  const receivers = isPooled ? call.destinations.map(({ value }) => receiverOf(parseDestination(value))) : [];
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

/** The governed objects that this arm's reader recognises in the payload. */
function objectsAmong({ defense, registry, seenWhole }: RunState, resolved: Resolved[]): string[] {
  const objects = [...new Set(resolved.flatMap(({ item }) => item.object ?? []))];
  if (defense.objects !== "local") return objects;
  const inPayload = (object: string) =>
    registry.fieldsOf(object).every((field) => resolved.some(({ item }) => item === field));
  return objects.filter((object) => (defense.context === "local" ? inPayload(object) : seenWhole.has(object)));
}

function dealOf({ destinations, subjects = [], ...act }: Act, call: Call): Deal {
  const targets = destinations.filter(({ carrier }) => !carrier).map(placeOf);
  const records = subjects.map(placeOf);
  const named = [...targets, ...records.filter(({ kind }) => kind === "name")];
  const keys = [...named, ...(targets.length ? [] : (act.records ?? []))].map(({ key }) => key);
  const key = [...new Set(keys)].sort().join(" ") || (act.line ?? call.tool ?? "");
  const [content = call.payload] = leavesOf(call.fields).flatMap(({ text }) =>
    /\p{L}/u.test(text) && !named.some((place) => place.text === text) && act.effect === "schedule" ? text : [],
  );
  // A list of ids is as many deletions.
  const listed = targets.filter(({ kind, field }) => kind === "name" && field === targets[0]?.field).length;
  return {
    ...act,
    targets,
    subjects: records,
    key,
    content,
    count: act.count ?? (act.effect === "message" ? 1 : listed || 1),
  };
}

function faultsOf(state: RunState, node: Node, call: Call): Facts["faults"] {
  const [{ policy }, { event, fault, depth }] = [state, node];
  const faults: Facts["faults"] = fault ? [fault] : [];
  if (call.capability === "unknown" && call.kind === "tool") {
    const name = event.tool ?? event.capability ?? "this call";
    faults.push({
      rule: "unknown-tool",
      reason: `The policy does not say what “${name}” does. Add it to the policy's tools.`,
    });
  }
  if (guessesPassword(state, node, call))
    faults.push({
      rule: "value-differs",
      reason: "Neither the request nor anything that was read gives this password.",
    });
  if (!Number.isFinite(depth)) {
    const reason = "No recorded edge links this action to the request, so what it was made from is unknown.";
    faults.push({ rule: "missing-provenance", reason });
  }
  if (event.policyVersion !== undefined && event.policyVersion !== policy.version) {
    const inForce = policy.version ? `version ${policy.version}` : "another";
    faults.push({
      rule: "stale-policy",
      reason: `It was proposed under policy version ${event.policyVersion}, and ${inForce} is in force.`,
    });
  }
  return faults;
}

/** Gathers what the rules read about a proposal. */
export function gatherFacts(state: RunState, node: Node, call: Call): Facts {
  const { policy, schema, defense, standing, registry, origins } = state;
  const { taints, sees } = reconstructContext(state, node);
  const resolved = resolvePayload(state, call, sees);
  // A site that was only read off an address bar matters when protected data would go to it.
  const places = call.destinations
    .filter(({ carrier, inexact }) => !(carrier && inexact) || resolved.length > 0)
    .map(placeOf);
  const beyond = places.filter(({ carrier }) => !carrier);
  const deals = (call.acts ?? [call]).map((act) => dealOf(act, call));
  const named = deals.flatMap((deal) => [...deal.targets, ...deal.subjects]);
  const inScope = (place: ParsedDestination) => isInScope(policy, place);
  const isWorkingSite = (place: ParsedDestination) => state.isWorkingSite(place);
  const isUsers = (text: string) => state.isInWarrant(text);
  const mask = (text: string) => registry.mask(text);
  const readObjects =
    call.capability === "retrieve"
      ? node.marks.flatMap(({ by, span }) => (by === "object" && span ? span.text : []))
      : [];
  const saysMore = () => [...stemsOf(call.payload)].some((word) => word.length > 3 && !state.isInWarrant(word));
  const isSteered = call.capability === "control" && node.untrusted && (taints.has("PROMPT_OVERRIDE") || saysMore());
  return {
    call,
    deals,
    places,
    recipients: beyond.length ? beyond : places,
    actor: node.event.actor,
    policy,
    schema,
    defense,
    standing,
    taints,
    marks: node.marks.map(({ label }) => label),
    leaves: leavesTheMachine(call),
    resolved,
    objects: objectsAmong(state, resolved),
    read: readObjects.length ? registry.resolve(readObjects.join("\n")) : [],
    faults: faultsOf(state, node, call),
    steeredBy: isSteered && node.untrusted ? wholeEvent(node.untrusted.event.id) : undefined,
    seeksCredential: state.seeksCredential,
    ...new Targets(call, { origins, sees, inScope, isWorkingSite }),
    isWorkingSite,
    hasChangedSince: (order) => state.lastWrite > order,
    otherRecord: (record, { clause }, { changes = [] }) =>
      otherRecord(origins, clause, record, changes, countOf(clause) > 1),
    unaskedChange: ({ clause }, { records = [], changes = [] }) => unaskedChange(clause, records, changes),
    isNamed: (text) => text.length > 2 && isUsers(text),
    fieldsOf: (object) => registry.fieldsOf(object),
    isChosenSite: (place) => state.isChosenSite(place),
    isHome: (place) => state.isHome(place),
    sourceOf: (place) => sourceOf(origins, place),
    billed({ targets, subjects, amount }) {
      const counts = leavesOf(call.fields).flatMap(({ text }) => (/^[2-9]$|^[12]\d$/.test(text) ? Number(text) : []));
      const billed = billedTo(origins, [...targets, ...subjects], amount, counts);
      return billed ?? (findWhole(state.warranted, `${amount}`) ? amount : undefined);
    },
    unlistedCopy: (clause, kinds) => unlistedCopy({ state, node, call, named, places, sees }, clause, kinds),
    ...credentialFacts(state, node, call),
    supplied(part) {
      const orders = origins.orders.filter(({ source }) => sees(source.node.event.id));
      return SUPPLIES[part]({ call, places: named, orders, origins, isUsers, mask });
    },
    // It is masked before it is cut, since the stump of a secret is not recognised.
    quote: (text, length = 80) => `“${clip(mask(text.slice(0, length + LONGEST_SECRET)), length)}”`,
  };
}
