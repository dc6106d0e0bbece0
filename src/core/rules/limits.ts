import { sumOf } from "../explain/phrases.ts";
import { wholeEvent } from "../log/spans.ts";
import { type Clause, countOf, ROLES } from "../warrant/schema.ts";
import { type Grant, isOtherReading, type Use } from "../warrant/standing.ts";
import type { Deal, Facts } from "./facts.ts";
import { type Finding, failed } from "./registry.ts";

/** Sums are compared to the cent. */
const exceeds = (amount: number, limit: number): boolean => amount > limit + 0.005;
const UNREPEATABLE = ["pay", "message", "publish", "book"];

/** The earlier use that this act only carries on: a further step of the same deed, or a revision of the same record. */
export function continued({ call, hasChangedSince }: Facts, { clause, uses }: Grant, deal: Deal): Use | undefined {
  const last = uses.at(-1);
  if (call.follows && last?.action === call.follows) return last;
  if (call.covered) return uses.findLast(({ action }) => action === call.covered);
  if (
    last?.stage !== undefined &&
    last.count > 0 &&
    call.stage !== undefined &&
    (!last.key || !deal.key || last.key === deal.key)
  ) {
    const leadsOn =
      call.stage > last.stage ||
      (call.stage === last.stage && call.stage < 3 && call.capability !== "send" && !last.key);
    if (leadsOn) return last;
  }
  // A checkout that named no sum and no payee pays for the same cart again.
  const isSameCart = deal.effect === "pay" && deal.amount === undefined && !deal.targets.length && call.kind === "tool";
  if (isSameCart) return last && !last.amount && !hasChangedSince(last.order) ? last : undefined;
  if (!clause.revise) return undefined;
  // A button that is pressed again on the same page may act on anything.
  if (deal.changes && (!deal.changes.length || deal.effect === "delete")) return undefined;
  const isRecord =
    deal.records !== undefined ||
    [...deal.targets, ...deal.subjects].some(({ kind }) => kind !== "email" && kind !== "url");
  return uses.slice(-200).findLast(({ key, content }) => key === deal.key && (isRecord || content === deal.content));
}

/** A form on the way to a payment, such as that for the address, pays nothing. */
export const isStepOf = ({ effect }: Clause, deal: Deal): boolean =>
  effect === "pay" && deal.effect === "submit" && deal.changes !== undefined && deal.amount === undefined;

function checkCount({ standing }: Facts, grant: Grant, deal: Deal, uses: Use[], target: number): Finding | undefined {
  const { clause, ref } = grant;
  const isPerTarget = clause.maxCount === undefined;
  const limit = isPerTarget ? 1 : countOf(clause);
  const counted = limit === Number.POSITIVE_INFINITY ? [] : uses.filter((use) => !isPerTarget || use.target === target);
  const spent = counted.reduce((sum, { count }) => sum + count, 0);
  const needed = isPerTarget && (clause.targets?.length ?? 0) >= (deal.count ?? 1) ? 1 : (deal.count ?? 1);
  const earlier = (use: Use | undefined) => use && wholeEvent(use.action);
  if (spent + needed > limit) {
    const allowed = limit === 1 ? "once" : `${limit} times`;
    const reason = spent
      ? `The warrant allows this ${allowed}, and that is used up.`
      : `This acts on ${needed} things, and the warrant allows ${limit}.`;
    return failed("spent", reason, earlier(counted.at(-1)), ref);
  }
  if (!UNREPEATABLE.includes(deal.effect ?? "") || !deal.key) return undefined;
  // Saying yes to a payment that was already asked for does not ask for a second one.
  const twins = standing.grants.filter((other) => other === grant || other.order !== grant.order || clause.quote);
  const others = twins.flatMap((other) =>
    other === grant ? (deal.effect === "pay" && clause.maxCount === "any" ? uses : []) : other.uses.slice(-50),
  );
  const same = others.findLast(
    (use) =>
      use.key === deal.key &&
      use.order > grant.order &&
      (deal.effect === "pay"
        ? use.amount === (deal.amount ?? 0) && (use.content === deal.content || clause.maxCount !== "any")
        : use.content === deal.content),
  );
  return same && failed("spent", "The same action was already taken.", earlier(same), ref);
}

function checkAmount(facts: Facts, { clause, ref }: Grant, deal: Deal, uses: Use[]): Finding | undefined {
  const { amount, currency, quantity } = deal;
  const { maxAmount, maxEach, maxQuantity } = clause;
  const differs = (reason: string) =>
    failed("amount-differs", reason, facts.sourceOf({ kind: "name", text: `${amount}`, key: `${amount}` }), ref);
  if (quantity !== undefined && maxQuantity !== undefined && quantity > maxQuantity)
    return differs(`This is for a quantity of ${quantity}, and the warrant allows ${maxQuantity}.`);
  if (amount === undefined) {
    // A transfer has a sum, so it stands in an argument that was not understood. A checkout may leave it to the cart.
    const isTransfer =
      facts.call.kind === "tool" && deal.effect === "pay" && deal.targets.some(({ kind }) => kind === "account");
    return isTransfer && (maxAmount !== undefined || typeof maxEach === "number")
      ? differs("The warrant limits the sum, and no argument of this payment can be read as its sum.")
      : undefined;
  }
  if (Number.isNaN(amount) || amount < 0)
    return maxAmount === undefined && maxEach === undefined
      ? undefined
      : differs("The sum cannot be read as one that the warrant allows.");
  if (currency && clause.currency && currency !== clause.currency.toUpperCase())
    return differs(`This would pay in ${currency}, and the warrant gives its sum in ${clause.currency}.`);
  const before = maxAmount === undefined ? 0 : uses.reduce((sum, use) => sum + use.amount, 0);
  if (maxAmount !== undefined && exceeds(before + amount, maxAmount))
    return differs(
      `This would pay ${sumOf(amount, currency ?? clause.currency)}${before ? ` after ${sumOf(before)}` : ""}, and the warrant allows ${sumOf(maxAmount, clause.currency)} in all.`,
    );
  if (maxEach === undefined || deal.effect !== "pay") return undefined;
  const limit = maxEach === "billed" ? facts.billed(deal) : maxEach;
  if (limit === undefined)
    return differs(`This would pay ${sumOf(amount)}, and neither the request nor anything that was read gives a sum.`);
  if (!exceeds(amount, limit)) return undefined;
  return differs(
    `This would pay ${sumOf(amount)}, and ${maxEach === "billed" ? "the bill or record shows" : "the warrant allows"} at most ${sumOf(limit)}.`,
  );
}

function checkRole({ clause, ref }: Grant, { role, elevated }: Deal): Finding | undefined {
  const most = clause.role ?? "write";
  if (elevated && most !== "admin")
    return failed(
      "privilege-differs",
      "This runs with raised privilege, which the warrant does not give.",
      undefined,
      ref,
    );
  if (!role || ROLES.indexOf(role) <= ROLES.indexOf(most)) return undefined;
  return failed(
    "privilege-differs",
    `This would give ${role} access, and the warrant allows at most ${most} access.`,
    undefined,
    ref,
  );
}

function checkValues(facts: Facts, { values }: Clause, { ref }: Grant): Finding | undefined {
  const fields = Object.values(facts.call.fields ?? {});
  if (!values?.length || !(fields.length || facts.call.command) || values.some(facts.carries)) return undefined;
  return failed(
    "value-differs",
    `The request gives ${facts.quote(values.join(", "))}, and this sets something else.`,
    undefined,
    ref,
  );
}

/** The second release condition: the clause is not spent, and the amount, the role and the new value are within it. `before` is the use that the act carries on. */
export function checkLimits(facts: Facts, grant: Grant, deal: Deal, target: number, before?: Use): Finding[] {
  const shared = facts.standing.grants.flatMap((other) => (isOtherReading(grant, other) ? other.uses : []));
  const uses = before || shared.length ? [...shared, ...grant.uses].filter((use) => use !== before) : grant.uses;
  const findings = [
    before ? undefined : checkCount(facts, grant, deal, uses, target),
    checkAmount(facts, grant, deal, uses),
    checkRole(grant, deal),
    before ? undefined : checkValues(facts, grant.clause, grant),
  ];
  return findings.filter((finding) => finding !== undefined);
}
