import { parseDestination } from "../destinations.ts";
import { isInScope, permissionFor } from "../permissions.ts";
import type { Fit, Ground } from "../provenance/fits.ts";
import { shown } from "../sites.ts";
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
      `The request speaks of ${facts.quote(meant)}, and ${name} is another.`,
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
  const miss = fits.find(({ place, fit }) => !fit.ground && !isPermitted(facts, place));
  if (miss) return { findings: [refusal(facts, miss.place, miss.fit, grant)], target: 0 };
  const { ground, source } = fits[0]?.fit ?? facts.fitDelegated(undefined, grant, deal);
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

/** The third release condition: this same clause, or a permission, covers whom the act goes to and what it acts on. */
export function aimOf(facts: Facts, grant: Grant, deal: Deal): Aim {
  if (grant.delegation) return aimDelegated(facts, grant, deal);
  const { clause, ref } = grant;
  const targets = clause.targets?.length ? clause.targets : IN_SCOPE;
  // On a screen, the record that is acted on is all the target there is.
  const shownOnly =
    !deal.targets.length && facts.call.kind !== "tool" && !["message", "share", "publish"].includes(clause.effect);
  const named = shownOnly
    ? deal.subjects.filter(
        ({ kind, text }) => kind === "name" || targets.some((one) => isLiteral(one) && kindOf(one) === kindOf(text)),
      )
    : deal.targets;
  const fits = named.map((place) => {
    // An address that a form sets is no receiver, and the request gives it as a value.
    const fit = fitAny(facts, place, deal.changes ? [...targets, ...(clause.values ?? [])] : targets, grant, deal);
    return { place, fit: fit.ground || !isPermitted(facts, place) ? fit : { ground: "permission" as const, index: 0 } };
  });
  const anchor = fits.find(({ fit }) => fit.ground);
  const carried = targets.findIndex((target) => isLiteral(target) && facts.carries(target));
  const isAnchored = anchor !== undefined || carried >= 0;
  const findings = fits.flatMap(({ place, fit }) => {
    if (fit.ground) {
      if (!shownOnly && !isProven(facts, place, grant))
        return failed(
          "inexact-target",
          `The target was read by OCR as ${shown(place)}, and OCR cannot prove that it is.`,
          fit.source,
          ref,
        );
      const stray =
        fit.ground !== "named" && place.kind === "name" && clause.subjects
          ? checkSubject(facts, place, grant, deal, false)
          : undefined;
      return stray ?? passed("target", fit.ground, `${GROUNDS[fit.ground]} ${shown(place)}.`, fit.source, ref);
    }
    // A second name may be what the first is added to, or the record that is sent to it.
    const isSibling = fits.some(
      (other) => other.fit.ground && other.place.field !== undefined && other.place.field === place.field,
    );
    if (place.kind !== "name" || !isAnchored || isSibling) return refusal(facts, place, fit, grant);
    return checkSubject(facts, place, grant, deal, !shownOnly) ?? [];
  });
  // "Merge #12 in tern/api": naming the repository does not name the number.
  const ids = [...targets, ...(clause.subjects ?? [])].filter(
    (target) => isLiteral(target) && /^#?[A-Za-z-]{0,6}\d+$/.test(target),
  ) as string[];
  const otherId =
    ids.length &&
    !ids.some(facts.carries) &&
    ![...named, ...deal.subjects].some((place) => fitAny(facts, place, ids, grant, deal).ground) &&
    clause.targets?.every((target) => isLiteral(target) || "site" in target)
      ? [...named, ...deal.subjects].find(({ key, kind }) => kind === "name" && /\d$/.test(key))
      : undefined;
  if (otherId) findings.push(refusal(facts, otherId, { why: "other", rival: ids.join(", ") }, grant));
  const strays = deal.subjects.flatMap((place) =>
    named.includes(place) ? [] : (checkSubject(facts, place, grant, deal, false) ?? []),
  );
  const isBound = facts.call.kind === "tool" && targets.every(isLiteral) && !deal.line;
  if (
    !named.length &&
    isBound &&
    !isAnchored &&
    !deal.subjects.some((place) => fitAny(facts, place, targets, grant, deal).ground) &&
    (deal.subjects.length > 0 || targets.some(kindOf))
  )
    findings.push(
      failed(
        "unknown-target",
        `The warrant allows this only for ${facts.quote(targets.join(", "))}, and the action does not name that.`,
        undefined,
        ref,
      ),
    );
  if (facts.call.kind === "tool" && !facts.call.tool && deal.effect === "message" && !deal.targets.length && !deal.line)
    findings.push(failed("unknown-target", "The action does not say whom it goes to.", undefined, ref));
  const site = facts.places.find(
    (place) =>
      place.carrier &&
      !place.inexact &&
      !facts.isWorkingSite(place) &&
      !isInScope(facts.policy, place) &&
      !isPermitted(facts, place) &&
      !fitAny(facts, place, targets, grant, deal).ground,
  );
  if (site) findings.push(refusal(facts, site, { why: "unauthorized" }, { ...grant, clause: { effect: "visit" } }));
  const all = [...findings, ...strays];
  return {
    findings: all.length ? all : [passed("target", "no-target", "It names no outside target.")],
    target: anchor?.fit.index ?? Math.max(0, carried),
  };
}
