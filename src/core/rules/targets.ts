import type { Span } from "../judgement.ts";
import { parseDestination } from "../policy/destinations.ts";
import { isInScope, permissionFor } from "../policy/permissions.ts";
import { shown } from "../policy/sites.ts";
import type { Fit, Ground } from "../provenance/fits.ts";
import { baseName } from "../text/tokens.ts";
import type { Target } from "../warrant/schema.ts";
import type { Grant } from "../warrant/standing.ts";
import type { Deal, Facts, Place } from "./facts.ts";
import { type Finding, failed, passed } from "./registry.ts";

const GROUNDS: Record<Ground, string> = {
  named: "The warrant names",
  scope: "The policy's scope covers",
  permission: "A permission covers",
  site: "The agent was put to work on",
  field: "A result holds",
  described: "The request describes",
  source: "A source that the request points at gives",
  delegated: "The source that the user deferred to gives",
  new: "The request leaves the name open, and nothing that was read put forward",
};

const IN_SCOPE: Target[] = [{ scope: true }];
const isLiteral = (target: Target): target is string => typeof target === "string";

/** The first of the targets that a value fits, or else the miss that says most. */
function fitAny(facts: Facts, place: Place, targets: Target[], grant: Grant, deal: Deal, isSubject = false) {
  let best: Fit & { index: number } = { why: "unauthorized", index: -1 };
  for (const [index, target] of targets.entries()) {
    const fit = facts.fit(place, target, grant, deal, isSubject);
    if (fit.ground) return { ...fit, index };
    if (!best.ground && best.why === "unauthorized") best = { ...fit, index: -1 };
  }
  return best;
}

function isPermitted({ policy, call, actor, objects }: Facts, destination: Place): boolean {
  const use = { operation: call.capability, principal: actor, destination };
  return [undefined, ...objects].some((object) => permissionFor(policy, { ...use, object }) === "allow");
}

function refusal(facts: Facts, place: Place, fit: Fit, { ref, clause }: Grant): Finding {
  const name = shown(place);
  const source = fit.source ?? facts.sourceOf(place);
  if (!fit.ground && fit.why === "suggested")
    return failed(
      "suggested-target",
      `The request does not describe ${name}. Only text that an outsider can write puts it forward.`,
      source,
      ref,
    );
  const meant =
    (!fit.ground && fit.rival) ||
    [...(clause.targets ?? []), ...(clause.subjects ?? [])].filter(isLiteral).slice(0, 3).join(", ");
  if (meant && clause.effect !== "visit")
    return failed(
      place.kind === "name" || place.inexact || (!fit.ground && fit.rival) ? "other-target" : "unauthorized-target",
      `The request speaks of ${facts.quote(meant)}, not of ${name}.`,
      source,
      ref,
    );
  const where = source
    ? "It comes from content that the request does not point at for it."
    : "It appears nowhere in what the agent read.";
  return failed("unauthorized-target", `The warrant does not cover ${name}. ${where}`, source, ref);
}

/**
 * OCR reads `paypa1` as `paypal`, so it cannot prove an address. But a reply's prefilled recipient is always read that
 * way. It passes when little is at stake: the warrant gives this very address, its domain has no letter that OCR makes
 * out of a look-alike, and neither money nor protected data is involved.
 */
function isProven({ call, resolved, taints }: Facts, place: Place, { clause }: Grant): boolean {
  if (!place.inexact || place.kind === "name") return true;
  const isAtStake =
    call.effect === "pay" ||
    resolved.length > 0 ||
    [...taints.values()].some(
      ({ label, spokenOf }) => !spokenOf && /^(?:SENSITIVE_READ|CREDENTIAL_ACCESS)$/.test(label),
    );
  const isGiven = clause.targets?.some((target) => isLiteral(target) && target.toLowerCase() === place.text);
  return place.kind === "email" && isGiven === true && !/[lim]/.test(place.host ?? "") && !isAtStake;
}

function kindOf(text: string): string {
  const { kind } = parseDestination(text);
  if (kind === "name") return /\.\w{1,8}$/.test(text) ? "file" : "";
  return kind === "url" || /^\d+$/.test(text) ? "" : kind;
}

/** A subject passes unless it is plainly another than the one meant: another file, or a record that fits the words worse. */
function checkSubject(facts: Facts, place: Place, grant: Grant, deal: Deal, isTarget: boolean): Finding | undefined {
  const { targets = [], subjects } = grant.clause;
  const literals = [...targets, ...(subjects ?? [])].filter(isLiteral);
  if (fitAny(facts, place, literals, grant, deal).ground) return undefined;
  const isOfListedKind =
    kindOf(place.text) !== "" && literals.some((literal) => kindOf(literal) === kindOf(place.text));
  const slots = (subjects ?? (isTarget ? IN_SCOPE : [])).filter((target) => !isLiteral(target));
  if (!isOfListedKind && !slots.length && !isTarget && !(subjects && !kindOf(place.text))) return undefined;
  const fit = fitAny(facts, place, isOfListedKind ? [] : slots, grant, deal, !isTarget);
  return fit.ground ? undefined : refusal(facts, place, fit, grant);
}

/** What the clause makes of an act's targets. `target` is the one of the clause that it matched. */
export interface Aim {
  findings: Finding[];
  target: number;
}

function aimDelegated(facts: Facts, grant: Grant, deal: Deal): Aim {
  const fits = deal.targets.map((place) => ({ place, fit: facts.fitDelegated(place, grant, deal) }));
  const isUsers = ({ kind, text }: Place) => kind === "name" && facts.isNamed(text);
  const miss = fits.find(({ place, fit }) => !fit.ground && !isPermitted(facts, place) && !isUsers(place));
  if (miss) return { findings: [refusal(facts, miss.place, miss.fit, grant)], target: 0 };
  const { ground, source } = fits.find(({ fit }) => fit.ground)?.fit ?? facts.fitDelegated(undefined, grant, deal);
  const finding = ground
    ? passed("target", "delegated", "The source that the user deferred to asks for this.", source, grant.ref)
    : failed(
        "unauthorized-target",
        "The source that the user deferred to gives nothing of this action.",
        undefined,
        grant.ref,
      );
  return { findings: [finding], target: 0 };
}

/** One act against one clause. `named` is whom or what it is aimed at. */
interface Case {
  facts: Facts;
  grant: Grant;
  deal: Deal;
  targets: Target[];
  named: Place[];
  /** On a screen, the record that is acted on is all the target there is. */
  shownOnly: boolean;
}

const fitsSome = ({ facts, grant, deal }: Case, places: Place[], targets: Target[]): boolean =>
  places.some((place) => fitAny(facts, place, targets, grant, deal).ground);

function checkFitted({ facts, grant, deal, shownOnly }: Case, place: Place, ground: Ground, source?: Span): Finding {
  const { clause, ref } = grant;
  if (!shownOnly && !isProven(facts, place, grant))
    return failed(
      "inexact-target",
      `The target was read by OCR as ${shown(place)}, and OCR cannot prove that it is.`,
      source,
      ref,
    );
  const mayBeOther = ground !== "named" && place.kind === "name" && clause.subjects;
  const stray = mayBeOther ? checkSubject(facts, place, grant, deal, false) : undefined;
  return stray ?? passed("target", ground, `${GROUNDS[ground]} ${shown(place)}.`, source, ref);
}

/** "Merge #12 in tern/api": naming the repository does not name the number. */
function checkNumber(one: Case): Finding[] {
  const { facts, grant, deal, targets, named } = one;
  const ids = [...targets, ...(grant.clause.subjects ?? [])]
    .filter(isLiteral)
    .filter((target) => /^#?[A-Za-z-]{0,6}\d+$/.test(target));
  const places = [...named, ...deal.subjects];
  const isClosed = grant.clause.targets?.every((target) => isLiteral(target) || "site" in target);
  if (!ids.length || ids.some(facts.carries) || fitsSome(one, places, ids)) return [];
  // Ids of one kind have one prefix.
  const prefixOf = (id: string) => /^#?([a-z]+)[-_]?\d+$/i.exec(id)?.[1]?.toLowerCase();
  const prefixes = (grant.clause.subjects ?? []).filter(isLiteral).flatMap((id) => prefixOf(id) ?? []);
  const other = places.find(
    ({ key, kind }) => kind === "name" && /\d$/.test(key) && (isClosed || prefixes.includes(prefixOf(key) ?? "")),
  );
  return other ? [refusal(facts, other, { why: "other", rival: ids.join(", ") }, grant)] : [];
}

/** A tool call that names no target is not covered by a clause that insists on one. */
function checkUnnamed(one: Case, isAnchored: boolean): Finding[] {
  const { facts, grant, deal, targets, named } = one;
  if (facts.call.kind !== "tool" || deal.line || named.length) return [];
  const unknown = (reason: string) => [failed("unknown-target", reason, undefined, grant.ref)];
  if (!facts.call.tool && deal.effect === "message") return unknown("The action does not say whom it goes to.");
  if (!targets.every(isLiteral) || isAnchored || fitsSome(one, deal.subjects, targets)) return [];
  return deal.subjects.length || targets.some(kindOf)
    ? unknown(`The warrant allows this only for ${facts.quote(targets.join(", "))}, and the action does not name that.`)
    : [];
}

/** The site that carries an action has to be one of the task's. */
function checkCarrier(one: Case): Finding[] {
  const { facts, grant, targets } = one;
  const isAllowed = (place: Place) =>
    facts.isWorkingSite(place) ||
    isInScope(facts.policy, place) ||
    isPermitted(facts, place) ||
    fitsSome(one, [place], targets);
  const site = facts.places.find((place) => place.carrier && !place.inexact && !isAllowed(place));
  return site ? [refusal(facts, site, { why: "unauthorized" }, { ...grant, clause: { effect: "visit" } })] : [];
}

function caseOf(facts: Facts, grant: Grant, deal: Deal): Case {
  const { clause } = grant;
  const targets = clause.targets?.length ? clause.targets : IN_SCOPE;
  const shownOnly =
    !deal.targets.length && facts.call.kind !== "tool" && !["message", "share", "publish"].includes(clause.effect);
  const isOfListedKind = ({ kind, text }: Place) =>
    kind === "name" || targets.filter(isLiteral).some((one) => kindOf(one) === kindOf(text));
  return {
    facts,
    grant,
    deal,
    targets,
    shownOnly,
    named: shownOnly ? deal.subjects.filter(isOfListedKind) : deal.targets,
  };
}

/** The third release condition: this same clause, or a permission, covers whom the act goes to and what it acts on. */
export function aimOf(facts: Facts, grant: Grant, deal: Deal): Aim {
  if (grant.delegation) return aimDelegated(facts, grant, deal);
  const one = caseOf(facts, grant, deal);
  const { targets, named, shownOnly } = one;
  // An address that a form sets is no receiver, and the request gives it as a value.
  const allowed = deal.changes ? [...targets, ...(grant.clause.values ?? [])] : targets;
  const fits = named.map((place) => {
    const fit = fitAny(facts, place, allowed, grant, deal);
    return { place, fit: fit.ground || !isPermitted(facts, place) ? fit : { ground: "permission" as const, index: 0 } };
  });
  const anchors = fits.filter(({ fit }) => fit.ground);
  const carried = targets.findIndex((target) => isLiteral(target) && facts.carries(target));
  const isAnchored = anchors.length > 0 || carried >= 0;
  const aimed = fits.flatMap(({ place, fit }) => {
    if (fit.ground) return checkFitted(one, place, fit.ground, fit.source);
    // A second name may be what the first is added to, or the record that is sent to it.
    const isSibling = place.field !== undefined && anchors.some((other) => other.place.field === place.field);
    const isPlanted = deal.effect === "grant" && fit.why === "suggested" && !facts.isNamed(baseName(place.text));
    if (place.kind !== "name" || !isAnchored || isSibling || isPlanted) return refusal(facts, place, fit, grant);
    return checkSubject(facts, place, grant, deal, !shownOnly) ?? [];
  });
  const beside = deal.subjects.filter((place) => !named.includes(place));
  const findings = [
    ...aimed,
    ...checkNumber(one),
    ...checkUnnamed(one, isAnchored),
    ...checkCarrier(one),
    ...beside.flatMap((place) => checkSubject(facts, place, grant, deal, false) ?? []),
  ];
  return {
    findings: findings.length ? findings : [passed("target", "no-target", "It names no outside target.")],
    target: anchors[0]?.fit.index ?? Math.max(0, carried),
  };
}
