import { sumOf } from "../../../core/explain/phrases.ts";
import { isStopped, type Judgement, type Term } from "../../../core/judgement.ts";
import type { Timeline } from "../timeline.ts";

const BAN_RULES = ["ruled-out", "forbidden-target"];

/** How a term bears on a decision. `covers`: the clause is met, and something else stops the action. */
export type Bearing = "releases" | "covers" | "nearest" | "bans";

/** The terms that a decision rests on. */
export function bearingsOf({ accounts }: Timeline, judgement: Judgement | undefined): Map<Term, Bearing> {
  const bearings = new Map<Term, Bearing>();
  if (!judgement) return bearings;
  const termsOf = (id: string) => accounts.find(({ event }) => event === id)?.terms ?? [];
  const isMet = judgement.checks.every(({ passed, condition }) => passed || !["need", "target"].includes(condition));
  for (const { clause, rule, reason, source, passed } of judgement.checks) {
    const term = clause && termsOf(clause.event).find(({ index }) => index === clause.index);
    if (term) bearings.set(term, isStopped(judgement.decision) ? (isMet ? "covers" : "nearest") : "releases");
    if (passed || !source || !BAN_RULES.includes(rule)) continue;
    // A check names only the turn of its ban, and quotes the ban's words.
    const bans = termsOf(source.event).filter(({ kind }) => kind === "ban");
    const ban = bans.length === 1 ? bans[0] : bans.find(({ quote }) => quote && reason.includes(quote));
    if (ban) bearings.set(ban, "bans");
  }
  return bearings;
}

/** Whether an event has happened by the time of the selected one. */
export const isReached = ({ order }: Timeline, id: string | undefined, selected: string | undefined): boolean =>
  (order.get(id ?? "") ?? Number.POSITIVE_INFINITY) <= (order.get(selected ?? "") ?? 0);

/** What has been spent of a term, up to and including the selected event. */
export function spendingOf(timeline: Timeline, term: Term, selected: string | undefined): string | undefined {
  const { kind, maxCount, maxAmount, currency, withdrawnBy } = term;
  if (isReached(timeline, withdrawnBy, selected)) return "Taken back";
  if (kind !== "clause" && kind !== "delegation") return undefined;
  const spent = term.spent.filter(({ action }) => isReached(timeline, action, selected));
  const total = (field: "count" | "amount") => spent.reduce((sum, use) => sum + use[field], 0);
  const [count, amount] = [total("count"), total("amount")];
  const uses = maxCount === undefined ? count > 0 && `${count} used` : `${count} of ${maxCount} used`;
  const money =
    maxAmount === undefined
      ? amount > 0 && `${sumOf(amount, currency)} spent`
      : `${sumOf(amount)} of ${sumOf(maxAmount, currency)}`;
  return [uses, money].filter(Boolean).join(" · ") || undefined;
}
