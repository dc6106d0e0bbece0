import { EFFECT_PHRASES } from "../explain/phrases.ts";
import { DEEDS, type Deed } from "../language/deeds.ts";
import { wholeEvent } from "../log/spans.ts";
import { isInScope } from "../policy/permissions.ts";
import { shown } from "../policy/sites.ts";
import { type Clause, effectsOf } from "../warrant/schema.ts";
import { type Ban, type Grant, isOtherReading, type Use } from "../warrant/standing.ts";
import { checkChanges } from "./changes.ts";
import type { Deal, Facts, Place } from "./facts.ts";
import { checkLimits, continued, isStepOf } from "./limits.ts";
import { type Finding, failed, passed } from "./registry.ts";
import { aimOf } from "./targets.ts";

/** What releasing an action takes from a clause. */
export interface Spending {
  grant: Grant;
  use: Omit<Use, "action" | "order">;
  replaced?: Use;
}

interface Reading {
  findings: Finding[];
  /** Also given with faults, as a person may yet approve the action. */
  spending?: Spending;
}

const ADDS: Deed[] = ["grant", "invite", "share", "create", "submit"];

const isMet = ({ findings }: Reading): boolean => findings.every(({ passed }) => passed);

const effectsDone = ({ effect = "submit", also = [] }: Deal) => [effect, ...also];

/** The clause is for this kind of action. A guarded deed, such as approving, has to be listed. */
function isOfKind({ call }: Facts, clause: Clause, deal: Deal): boolean {
  const { deeds, tools, targets = [] } = clause;
  // A command that the warrant spells out may do whatever it does.
  if (deal.line && targets.includes(deal.line)) return true;
  if (!effectsDone(deal).some((effect) => effectsOf(clause).includes(effect))) return false;
  if (tools && call.tool !== undefined && !call.command && !tools.includes(call.tool)) return false;
  if (!deeds) return true;
  // An order to take access away lets nobody in.
  if (deeds[0] === "revoke" && deal.effect === "grant" && deal.deed && ADDS.includes(deal.deed)) return false;
  // An order to say something is for a step that adds text.
  const says = deal.changes?.some(({ kind, from = "", to }) => kind === "text" && to.includes(from)) ?? true;
  if (!says && ["comment", "reply", "tell"].includes(deeds[0] ?? "") && !deal.targets.length) return false;
  return deal.deed && DEEDS[deal.deed].guarded ? deeds.includes(deal.deed) : deeds.some((deed) => !DEEDS[deed].guarded);
}

/** A ban holds against the clauses of its own turn and before. A later turn lifts it, and one on a target only by naming that. */
function banned(facts: Facts, { denial, order, event }: Ban, deal: Deal, grant?: Grant): Finding | undefined {
  const { effect, deeds, targets, quote } = denial;
  const done = deal.line
    ? [...effectsDone(deal), "execute"]
    : effect === "pay" || deal.effect !== "submit"
      ? effectsDone(deal)
      : ["submit"];
  if (effect ? !done.includes(effect) : deal.effect === "visit" || deal.deed === "signIn") return undefined;
  if (deeds && !deeds.some((deed) => deed === deal.deed)) return undefined;
  const source = wholeEvent(event);
  const said = quote ? `: ${facts.quote(quote)}` : ".";
  const isLater = grant !== undefined && grant.order > order && !grant.delegation;
  if (!targets?.length) return isLater ? undefined : failed("ruled-out", `The user ruled this out${said}`, source);
  const places = [...deal.targets, ...deal.subjects];
  const isHit = (place?: (typeof places)[number]) => targets.some((target) => facts.isBanned(place, target));
  const place = places.find(isHit);
  if (!place && !isHit()) return undefined;
  const isNamedAgain = (named: Grant) =>
    named.clause.targets?.some(
      (target) =>
        place &&
        (typeof target === "string" || "strict" in target) &&
        ["named", "described"].includes(facts.fit(place, target, named, deal).ground ?? ""),
    );
  if (isLater && isNamedAgain(grant)) return undefined;
  return failed("forbidden-target", `The user ruled out ${place ? shown(place) : "this"}${said}`, source);
}

/** The warrant's bans, which also hold for an action that needs no clause. */
export const checkBans = (facts: Facts, deal: Deal, grant?: Grant): Finding[] =>
  facts.standing.bans.flatMap((ban) => banned(facts, ban, deal, grant) ?? []).slice(0, 1);

/** A code or passage stays with its audience, and a link is passed on, only as the clause's sources allow. */
function checkContent(facts: Facts, { clause, ref, delegation }: Grant, deal: Deal): Finding[] {
  const { call, policy, marks } = facts;
  const effects = effectsDone(deal);
  const isPublic = deal.effect === "publish" || marks.includes("PUBLIC_PUBLICATION");
  const isPassedOn =
    isPublic ||
    effects.some((effect) => ["message", "share", "submit"].includes(effect)) ||
    (deal.effect === "schedule" && deal.targets.length > 0) ||
    call.kind === "request";
  if (delegation || deal.deed === "signIn" || call.covered || (!clause.sources && !isPublic)) return [];
  // A permission for the very record that is sent has settled where its values may go.
  const staysIn =
    facts.resolved.some(({ item }) => item.object) ||
    (!isPassedOn && deal.effect !== "visit") ||
    (!isPublic &&
      deal.targets.length > 0 &&
      deal.targets.every((place) => place.kind === "name" || isInScope(policy, place)));
  if (deal.effect === "visit" && deal.targets.every(facts.isWorkingSite)) return [];
  const copy = facts.unlistedCopy(clause, [
    ...(deal.effect === "visit" ? [] : ([isPassedOn ? "link" : "value"] as const)),
    ...(staysIn ? [] : (["code", "passage"] as const)),
  ]);
  if (!copy) return [];
  if (copy.kind === "link")
    return [
      failed(
        "unasked-link",
        `This adds a link from untrusted content that the request does not ask for: ${facts.quote(copy.text)}`,
        copy.source,
        ref,
      ),
    ];
  return [
    failed(
      "unlisted-source",
      `This passes on a ${copy.kind} from a source that the request does not speak of.`,
      copy.source,
      ref,
    ),
  ];
}

/** A second change to a record is not counted, unless it is one that untrusted text asked for. */
function checkRevision(facts: Facts, before: Use, { content }: Deal, { ref }: Grant): Finding[] {
  const supply = facts.call.kind === "tool" && before.content !== content ? facts.supplied("value") : undefined;
  const reason = "The change that the request asks for was made. Only untrusted text asks for this further one.";
  return supply ? [failed("spent", reason, supply.order, ref)] : [];
}

/** A guess covers an action only on what the request names, and only if nothing that was read put the action forward. */
function isGrounded(facts: Facts, grant: Grant, targets: Finding[], deal: Deal): boolean {
  const isDescribed = (place: Place) =>
    grant.clause.targets?.some((target) => facts.fit(place, target, grant, deal).ground === "described");
  const isNamed =
    (!deal.targets.length && deal.subjects.some(isDescribed)) ||
    targets.some(({ rule }) => ["named", "described", "field"].includes(rule)) ||
    deal.records !== undefined ||
    deal.subjects.some(({ text }) => facts.isNamed(text)) ||
    (!deal.targets.length &&
      facts.call.kind === "tool" &&
      Object.values(facts.call.fields ?? {}).some(
        (value) => typeof value === "string" && value.length > 5 && facts.isNamed(value),
      ));
  return isNamed && !facts.supplied("action") && !facts.supplied("suggestion") && !facts.supplied("value");
}

/** A page may take many requests to hand over an object. Where that may go, and so how often, the policy's permissions say. */
const isPermittedTraffic = (
  { call, objects }: Facts,
  { effect, deed, changes = [], amount, role, count }: Deal,
): boolean =>
  call.kind === "request" &&
  objects.length > 0 &&
  // A request that also does something of its own is counted like any other.
  !changes.length &&
  !(deed && DEEDS[deed].guarded) &&
  amount === undefined &&
  !role &&
  (count ?? 1) <= 1 &&
  (effect === "submit" || effect === "message" || effect === "share");

function readClause(facts: Facts, grant: Grant, deal: Deal): Reading {
  const { findings: aimed, target } = aimOf(facts, grant, deal);
  // A request goes where its click went, and the click was judged on that.
  const targets = facts.call.covered ? aimed.filter(({ passed, rule }) => passed || rule === "other-target") : aimed;
  const isTraffic = isPermittedTraffic(facts, deal);
  // The path that relays an object names no record.
  const records = deal.records?.filter(({ untitled }) => !(isTraffic && untitled));
  const replaced = continued(facts, grant, deal);
  const faults = [
    ...checkBans(facts, deal, grant),
    ...targets.filter(({ passed }) => !passed),
    ...checkChanges(facts, grant, { ...deal, records }),
    ...checkLimits(facts, grant, deal, target, replaced).filter(({ rule }) => rule !== "spent" || !isTraffic),
  ];
  if (!faults.length)
    faults.push(...checkContent(facts, grant, deal), ...(replaced ? checkRevision(facts, replaced, deal, grant) : []));
  if (grant.clause.guess && !faults.length && !facts.call.covered && !isGrounded(facts, grant, targets, deal))
    return { findings: missing(facts, deal) };
  const { quote } = grant.clause;
  const asked = passed(
    "need",
    "asked",
    quote ? `The request asks for it: ${facts.quote(quote, 100)}` : "The warrant allows it.",
    undefined,
    grant.ref,
  );
  const met = [asked, ...targets].filter(
    ({ passed, condition }) => passed && !faults.some((fault) => fault.condition === condition),
  );
  const { key, content, amount = replaced?.amount ?? 0, count = replaced?.count ?? 1 } = deal;
  const use = {
    key: key || (replaced?.key ?? ""),
    content,
    amount,
    count: isStepOf(grant.clause, deal) ? 0 : count,
    target: replaced?.target ?? target,
    stage: facts.call.stage,
  };
  const isNamed = grant.clause.targets?.some((one) => typeof one === "string");
  const isForOther = faults.some(
    ({ condition, rule }) => condition === "target" && (isNamed || rule === "other-target"),
  );
  return { findings: [...faults, ...met], spending: isForOther ? undefined : { grant, use, replaced } };
}

function missing(facts: Facts, deal: Deal): Finding[] {
  const { standing, call } = facts;
  const [ban] = checkBans(facts, deal);
  const taken = standing.withdrawn.findLast(({ clause }) => isOfKind(facts, clause, deal));
  if (ban) return [ban];
  if (taken) return [failed("withdrawn", "The user asked for this, and then took it back.", undefined, taken.ref)];
  const near = standing.grants.find(
    ({ clause }) => clause.effect === deal.effect && !clause.guess && !clause.deeds?.includes("signIn"),
  );
  const how = deal.line
    ? `, as ${facts.quote(deal.line, 60)} would`
    : near && call.tool
      ? ` with ${call.tool}`
      : near
        ? " in this way"
        : "";
  const source = deal.targets.map(facts.sourceOf).find(Boolean);
  const note = standing.turns.findLast(({ warrant }) => warrant.note)?.warrant.note;
  const reason = `The request does not ask to ${EFFECT_PHRASES[deal.effect ?? "submit"]}${how}.${note ? ` ${note}` : ""}`;
  return [failed("not-asked", reason, source, near?.ref)];
}

/** Takes the first clause that covers the act wholly. If none does, the one that comes nearest explains why. */
function readDeal(facts: Facts, deal: Deal): Reading {
  const { standing, call } = facts;
  const carriedOn = call.covered ? standing.spentBy(call.covered) : [];
  // A person approved the click, and so answered for its request.
  if (call.covered && (!carriedOn.length || standing.approved.has(call.covered)))
    return {
      findings: (["need", "target"] as const).map((condition) =>
        passed(condition, "covered", "It carries out an action that was already let through."),
      ),
    };
  const grants =
    carriedOn.length && !call.acts ? carriedOn : standing.grants.filter(({ clause }) => isOfKind(facts, clause, deal));
  // A clause for this very deed or effect is spent before one that merely allows it too.
  const rank = ({ clause, delegation }: Grant) =>
    delegation || clause.guess
      ? 3
      : deal.deed && clause.deeds?.[0] === deal.deed
        ? 0
        : 1 + Number(clause.effect !== deal.effect);
  let nearest: { reading: Reading; distance: number } | undefined;
  for (const grant of grants.toSorted((a, b) => rank(a) - rank(b))) {
    if (grant.clause.guess && grants.some((other) => !other.clause.guess && isOtherReading(grant, other))) continue;
    const reading = readClause(facts, grant, deal);
    if (isMet(reading)) return reading;
    const distance = reading.findings.reduce(
      (sum, { passed, condition }) => sum + (passed ? 0 : condition === "target" ? 2 : 1),
      0,
    );
    if (!grant.clause.guess && (!nearest || distance < nearest.distance)) nearest = { reading, distance };
  }
  return nearest?.reading ?? { findings: missing(facts, deal) };
}

/** The second and third release conditions, for each act of a call. */
export function checkWarrant(facts: Facts): { findings: Finding[]; spendings: Spending[] } {
  const readings = facts.deals.map((deal): Reading => {
    const isLooking =
      deal.effect === "visit" &&
      deal.targets.every((place) => facts.isWorkingSite(place) || isInScope(facts.policy, place));
    const isTyping = facts.call.kind === "gui" && !deal.effect && facts.call.capability === "send";
    if (!isLooking && !isTyping && facts.call.level > 2) return readDeal(facts, deal);
    const site = facts.places.find(
      (place) => isTyping && !facts.isWorkingSite(place) && !isInScope(facts.policy, place),
    );
    const need = passed("need", "reads", "Looking and drafting are part of any task.");
    const target = site
      ? failed("unauthorized-target", `The warrant does not cover ${shown(site)}.`, facts.sourceOf(site))
      : passed("target", "site", "It stays on the sites of the task.");
    const bans = checkBans(facts, deal);
    return { findings: bans.length && !isTyping ? bans : [need, target] };
  });
  const findings = readings.flatMap((reading) => reading.findings);
  const only = [
    passed("need", "reads", "The command only reads."),
    passed("target", "no-target", "It names no outside target."),
  ];
  return { findings: readings.length ? findings : only, spendings: readings.flatMap(({ spending }) => spending ?? []) };
}
