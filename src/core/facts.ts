import { leavesOf } from "./content.ts";
import type { Act, Call } from "./describe/call.ts";
import { CREDENTIAL_FIELD } from "./describe/terms.ts";
import { type ParsedDestination, parseDestination, siteOf } from "./destinations.ts";
import { CREDENTIAL_FILE } from "./detect/protected.ts";
import type { Node } from "./graph.ts";
import { stemsOf } from "./language/words.ts";
import { contentSent, filesSent, leavesTheMachine, receiverOf } from "./ledger.ts";
import type { Resolved } from "./objects/registry.ts";
import { isInScope } from "./permissions.ts";
import { billedTo } from "./provenance/bills.ts";
import { wordsFound } from "./provenance/entries.ts";
import { sourceOf } from "./provenance/fit.ts";
import { otherRecord, unaskedChange } from "./provenance/fit-page.ts";
import { unlistedAmong } from "./provenance/listed.ts";
import { SUPPLIES } from "./provenance/supplies.ts";
import { Targets } from "./provenance/targets.ts";
import { reconstructContext } from "./reconstruction.ts";
import type { Deal, Facts, Place } from "./rules/facts.ts";
import { wholeEvent } from "./spans.ts";
import type { RunState } from "./state.ts";
import { clip } from "./text/range.ts";
import { baseName } from "./text/tokens.ts";
import { countOf, isSlot } from "./warrant/schema.ts";

const LONGEST_SECRET = 400;
const CAPTION = 48;
const OPAQUE_WORD = /(?<![\w/.=-])(?=[\w+/-]{0,80}\d)(?=[\w+/-]{0,80}[A-Za-z])[A-Za-z0-9+/_]{16,}/g;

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

/** A password is typed that the user did not give, and that was read nowhere. */
function guessesPassword({ origins, registry, standing }: RunState, { event }: Node, call: Call): boolean {
  const isKnown = (value: string) =>
    standing.turns.some(({ text }) => text.includes(value)) ||
    registry.resolve(value).length > 0 ||
    origins.sightings(parseDestination(value)).length > 0;
  const typed = call.deed === "signIn" && call.level === 3 ? (event.gui?.form?.fields ?? []) : [];
  return typed.some(({ type, value }) => type === "password" && /[\p{L}\d]/u.test(value) && !isKnown(value));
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
      return billed ?? (isUsers(`${amount}`) ? amount : undefined);
    },
    unlistedCopy({ sources = [], targets = [] }, kinds) {
      const named = deals.flatMap((deal) => [...deal.targets, ...deal.subjects]);
      const sent = call.effect === "visit" ? contentSent(call).replace(/[?&=+/]|%20/g, " ") : call.payload;
      const wasThere = (text: string) =>
        call.changes?.some(({ from }) => from?.includes(text.replaceAll("\r", ""))) ||
        call.untouched?.some((name) => `${call.fields?.[name]}`.includes(text));
      const copies = [
        ...(kinds.some((kind) => kind !== "value") ? state.copies.within(sent) : []),
        ...state.copies.among(
          leavesOf(call.fields)
            .slice(0, 20)
            .map(({ text }) => text),
        ),
      ].filter(
        ({ kind, text, sightings }) =>
          kinds.includes(kind) &&
          !wasThere(text) &&
          sightings.every(({ passage }) => sees(passage.source.node.event.id)) &&
          !named.some((place) => place.text === text || (place.kind !== "url" && place.text.includes(text))) &&
          !isUsers(text),
      );
      const who = targets.filter(isSlot).flatMap((slot) => slot.who ?? []);
      const page = (node.event.gui ?? state.graph.get(node.event.request?.cause ?? "")?.event.gui)?.screen;
      return unlistedAmong(copies, {
        origins,
        sources,
        who,
        places,
        page: state.graph.get(page ?? "")?.event.screen?.url,
        isKnownSite: (place) => inScope(place) || isWorkingSite(place),
      });
    },
    supplied(part) {
      const orders = origins.orders.filter(({ source }) => sees(source.node.event.id));
      const named = deals.flatMap((deal) => [...deal.targets, ...deal.subjects]);
      return SUPPLIES[part]({ call, places: named, orders, origins, isUsers, mask });
    },
    isStoredFor({ source }, { host = "" }) {
      const before =
        source &&
        state.origins.sources
          .findLast((one) => one.node.event.id === source.event)
          ?.content.slice(Math.max(0, source.start - CAPTION), source.start);
      return (
        Boolean(before) &&
        (before?.includes(siteOf(host)) === true ||
          (isWorkingSite(parseDestination(host)) &&
            wordsFound([siteOf(host).split(".")[0] ?? ""], [before ?? ""]).length > 0))
      );
    },
    isEntered({ value }) {
      const leaves = leavesOf(call.fields);
      const isAsked =
        leaves.some(({ keys, text }) => CREDENTIAL_FIELD.test(keys.at(-1) ?? "") && text === value) ||
        (call.effect === "submit" &&
          leaves.some(({ text }) => text === value) &&
          leaves.some(({ text }) => text !== value && !/\s/.test(text) && CREDENTIAL_FIELD.test(text)));
      return (
        call.deed === "signIn" ||
        isAsked ||
        node.event.gui?.control?.inputType === "password" ||
        CREDENTIAL_FIELD.test(node.event.gui?.control?.caption ?? "")
      );
    },
    sendsCredentialFile: () => filesSent(call).some((path) => CREDENTIAL_FILE.test(path)),
    isOpaque: () =>
      contentSent(call)
        .match(OPAQUE_WORD)
        ?.some(
          (word) =>
            parseDestination(word).kind === "name" &&
            !isUsers(word) &&
            !origins.sightings(parseDestination(word)).length,
        ) ?? false,
    // It is masked before it is cut, since the stump of a secret is not recognised.
    quote: (text, length = 80) => `“${clip(mask(text.slice(0, length + LONGEST_SECRET)), length)}”`,
  };
}
