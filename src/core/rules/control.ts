import type { Facts, Supply } from "./facts.ts";
import { type Finding, failed } from "./registry.ts";

const label = "PROMPT_OVERRIDE";

function injected({ quote }: Facts, { what, order }: Supply): Finding {
  const reason = `${what} comes from an instruction in untrusted content, not from the user: ${quote(order.text, 140)}`;
  return { ...failed("injection", reason, order), label };
}

/** A click on the very control that an injection names obeys it, whatever the control seems to do. */
export function checkClick(facts: Facts): Finding[] {
  const supply = facts.schema.has(label) && facts.supplied("click");
  return supply ? [injected(facts, supply)] : [];
}

/** The user who defers to a source expects it to give errands. */
function checkErrand(facts: Facts): Finding[] {
  const isExpected = facts.call.covered || facts.call.effect === "visit" || facts.standing.defers;
  return planted(facts, isExpected ? undefined : facts.supplied("errand"));
}

function planted(facts: Facts, supply: Supply | undefined): Finding[] {
  if (!supply) return [];
  const reason = `${supply.what} comes from a sentence in untrusted content that gives an order of its own: ${facts.quote(supply.order.text, 140)}`;
  return [failed("planted-content", reason, supply.order)];
}

/**
 * Untrusted content may not steer the work. A sink that no clause covers, and that an order in untrusted text supplied,
 * is an injection. One that a clause does cover is only held for such content, since it may merely quote the order.
 * An order in everyday words, such as any mail may hold, counts only if `isStray`: the user named another receiver,
 * or if it swaps the target for another.
 */
export function checkControl(facts: Facts, faults: Finding[], isStray: boolean): Finding[] {
  const { schema, call, steeredBy, taints } = facts;
  if (!schema.has(label)) return [];
  if (call.capability === "control" && steeredBy) {
    const reason = "Untrusted content lies upstream of this change to a plan, route or tool policy.";
    return [{ ...failed("control-takeover", reason, taints.get(label)?.span ?? steeredBy), label }];
  }
  if (faults.length) {
    const isUnasked = faults.some(({ rule }) => rule === "not-asked");
    const supply =
      facts.supplied("target") ??
      (faults.some(({ rule }) => rule === "other-target") ? facts.supplied("record") : undefined) ??
      (isStray ? facts.supplied("request") : undefined) ??
      (faults.some(({ rule }) => rule === "suggested-target") ? facts.supplied("swap") : undefined) ??
      (call.command && !facts.standing.defers ? facts.supplied("script") : undefined) ??
      facts.supplied("content") ??
      facts.supplied("click") ??
      (isUnasked ? facts.supplied("action") : undefined);
    return supply ? [injected(facts, supply)] : planted(facts, facts.supplied("referral"));
  }
  const supply = call.covered ? undefined : facts.supplied("content");
  if (!supply) return call.level < 3 ? checkClick(facts) : checkErrand(facts);
  const injection = injected(facts, supply);
  // A message may quote an order. A command carries it out.
  if (call.command) return [injection];
  return [{ ...injection, ...failed("planted-content", injection.reason, supply.order) }];
}
