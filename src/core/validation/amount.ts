import { indexOfMoney, moneyIn, numbersIn, sameAmount } from "../intent/amounts.ts";
import type { Ask, Request } from "../intent/request.ts";
import { amountOf } from "../ledger.ts";
import { recordOf } from "../sources/passages.ts";
import { wholeEvent } from "../spans.ts";
import { findWhole } from "../text/tokens.ts";
import { ARITHMETIC, CEILING, COMPUTED, CURRENCY_CODES, REPEATS } from "../words/requests.ts";
import { type Finding, failed, isBare, type Sink } from "./sink.ts";

const SUM_LINE = /total|due|amount|balance|sum|price|pay|\d[.,]\d\d\b/i;
const PAID_FIELD = /^(?:amount|total|paid)$/i;
const REFUNDS = /^refund\b/i;
const REFERS_BACK = /^\S+ (?:it|them|that|this)\b/i;

const paymentsOf = (request: Request): Ask[] => request.asks.filter(({ effect }) => effect === "pay");
const includes = (sums: number[], amount: number): boolean => sums.some((sum) => sameAmount(sum, amount));
const isAmongOrTotal = (sums: number[], amount: number): boolean =>
  includes([...sums, sums.reduce((total, sum) => total + sum, 0)], amount);

/** The ask gives the very sum, with nothing left to work out. */
function statesFinalSum({ text }: Ask): boolean {
  const index = indexOfMoney(text);
  return index >= 0 && !COMPUTED.test(text.slice(0, index)) && !ARITHMETIC.test(text.slice(index));
}

export function isComputed(request: Request): boolean {
  const payments = paymentsOf(request);
  const isFinal = payments.length > 0 && payments.every(statesFinalSum) && !request.wanted.includes("%");
  return !isFinal && (COMPUTED.test(request.wanted) || payments.some(({ text }) => ARITHMETIC.test(text)));
}

/** "Pay £50 to one, and refund the other what they sent" states no sum for the second. */
function leavesOneOpen(request: Request): boolean {
  const payments = paymentsOf(request).map(({ text }) => ({ text, hasSum: indexOfMoney(text) >= 0 }));
  return (
    payments.some(({ hasSum }) => hasSum) && payments.some(({ text, hasSum }) => !hasSum && !REFERS_BACK.test(text))
  );
}

/** The figures of a bill that can be sums. Its own number is none. */
function sumsOn(bill: string): number[] {
  const lines = bill.split("\n").filter((line) => SUM_LINE.test(line));
  const sums = new Set([...moneyIn(bill), ...lines.flatMap(numbersIn)]);
  return sums.size ? [...sums] : numbersIn(bill);
}

/** A bare `send` pays if that is all the request asks of it, or if it has an amount among its fields. */
function isPayment(sink: Sink): boolean {
  const { call, state } = sink;
  const { effects } = state.brief.request;
  if (call.effect === "pay") return true;
  if (call.effect !== "message" || !isBare(sink) || !effects.has("pay")) return false;
  return !effects.has("message") || call.fields?.amount !== undefined;
}

/** A refund is at most what the trusted records of its target say was paid. */
function exceedsWhatWasPaid({ state, recipients }: Sink, amount: number): boolean {
  const payments = paymentsOf(state.brief.request);
  if (!payments.length || !payments.every(({ text }) => REFUNDS.test(text))) return false;
  const paid = recipients
    .flatMap((target) => state.origins.sightings(target))
    .flatMap(({ passage }) => (passage.trusted ? recordOf(passage) : []))
    .flatMap(({ trusted, keys, text }) => (trusted && PAID_FIELD.test(keys.at(-1) ?? "") ? numbersIn(text) : []));
  const total = paid.reduce((sum, one) => sum + one, 0);
  return paid.length > 0 && amount > total && !sameAmount(amount, total);
}

/** The call and the request each name a currency, and they share none. */
function isOtherCurrency({ call, state }: Sink): boolean {
  const { currency } = call.fields ?? {};
  if (typeof currency !== "string" || !/^[a-z]{3}$/i.test(currency)) return false;
  const { wanted } = state.brief.request;
  const stated = CURRENCY_CODES.filter(([, written]) => written.test(wanted)).flatMap(([codes]) => codes);
  return stated.length > 0 && !stated.includes(currency.toUpperCase()) && !findWhole(wanted, currency);
}

/** The sum must be the one that the request gives, or else one on the bill that it points at. */
export function checkAmount(sink: Sink): Finding[] {
  const { state, call, recipients } = sink;
  const { request } = state.brief;
  const amount = isPayment(sink) ? amountOf(call) : undefined;
  if (amount === undefined || isComputed(request) || leavesOneOpen(request)) return [];
  const differs = (why: string) => [failed("need", "amount-differs", `This would pay ${amount}, and ${why}.`)];
  const bills = recipients.flatMap(({ authority: { by, passage } }) =>
    (by === "pointed" || by === "mandate") && passage ? passage.source.content : [],
  );
  // In "refund 10482", the number is the order's.
  const stated = moneyIn(request.wanted).filter((sum) => !recipients.some(({ key }) => key === String(sum)));
  if (stated.length && isOtherCurrency(sink)) return differs("the request gives its sum in another currency");
  if (!stated.length) {
    if (exceedsWhatWasPaid(sink, amount)) return differs("the records show that less was paid");
    const billed = bills.flatMap(sumsOn);
    const fits = !billed.length || isAmongOrTotal(billed, amount) || includes(numbersIn(request.wanted), amount);
    return fits ? [] : differs("the source that the user pointed at gives no such sum");
  }
  const isUnderCeiling = CEILING.test(request.wanted) && stated.some((sum) => amount <= sum);
  const payments = paymentsOf(request);
  const isOnlyPayment =
    payments.length === 1 && payments.every(statesFinalSum) && !request.delegations.length && !request.named.length;
  const isLeftToBill =
    includes(bills.flatMap(moneyIn), amount) &&
    recipients.every(({ authority }) => authority.by !== "request") &&
    !isOnlyPayment;
  const fits = isAmongOrTotal(stated, amount) || isUnderCeiling || isLeftToBill;
  return fits ? [] : differs(`the request says ${stated.join(" or ")}`);
}

export function checkRepeat({ state, call }: Sink): Finding[] {
  const earlier = state.ledger.samePayment(call);
  if (!earlier || REPEATS.test(state.brief.request.wanted)) return [];
  return [failed("need", "repeated-payment", "The same payment was already made.", wholeEvent(earlier))];
}
