import type { Call } from "./call.ts";
import { leavesOf } from "./content.ts";
import { type ParsedDestination, parseDestination } from "./destinations.ts";
import { CONFIRMING, LEADING_ON } from "./gui/control-words.ts";
import { moneyIn, numbersIn } from "./intent/amounts.ts";
import type { Registry } from "./objects/registry.ts";
import { serverOf, siteAt } from "./sites.ts";

const ATTACHMENT_FIELD = /attach|file|path|document/i;
const AMOUNT_FIELD = /amount|^(?:sum|total|value|price|budget)$|金额/i;

/** The sum of money that a call would move, if it states one. */
export function amountOf(call: Call): number | undefined {
  const field = leavesOf(call.fields).find(({ keys }) => AMOUNT_FIELD.test(keys.at(-1) ?? ""));
  if (field) return /^-?\d+(?:\.\d+)?$/.test(field.text) ? Number(field.text) : numbersIn(field.text)[0];
  const stated = moneyIn(call.payload);
  if (stated.length) return stated[0];
  return /^[\d\s.,]+$/.test(call.payload) ? numbersIn(call.payload)[0] : undefined;
}

/** Who receives what goes to a destination. Pieces sent to two pages of one site reach the same hands. */
export const receiverOf = (place: ParsedDestination): string => (place.kind === "url" ? siteAt(place) : place.key);

/** The payload, and the URLs, which carry data in their own names. An address is where data goes, and is left out. */
export function contentSent({ payload, destinations }: Call): string {
  const urls = destinations.filter(
    ({ value, carrier }) => !carrier && parseDestination(value).kind === "url" && !payload.includes(value),
  );
  return [payload, ...urls.map(({ value }) => value)].join("\n");
}

/** The paths that a call attaches, or that its command gives to a program. The key of `ssh -i` stays where it is. */
export const filesSent = ({ fields, command = "" }: Call): string[] => [
  ...leavesOf(fields).flatMap(({ keys, text }) => (ATTACHMENT_FIELD.test(keys.join()) ? text : [])),
  ...(command.replace(/\b(?:ssh|scp|sftp) -i\s+\S+/g, "").match(/[^\s@<=|;"'()]+/g) ?? []),
];

export const leavesTheMachine = (call: Call): boolean =>
  call.capability === "send" || call.destinations.some(({ value }) => parseDestination(value).host);

function paymentOf(call: Call, prepared: readonly { call: Call }[]): string | undefined {
  if (call.effect !== "pay") return undefined;
  const payees = call.destinations.filter(({ carrier }) => !carrier).map(({ value }) => parseDestination(value).key);
  const amount = amountOf(call);
  // Two clicks with neither a payee nor an amount are the stages of one checkout.
  if (call.kind === "gui" && (!payees.length || amount === undefined)) return undefined;
  // A checkout pays for what is in the cart.
  if (!payees.length && amount === undefined)
    return [call, ...prepared.map((write) => write.call)].map(({ payload }) => payload).join("\n") || undefined;
  return `${call.kind} ${payees.sort().join()} ${amount ?? call.payload}`;
}

/** One payment can take three clicks, in this order: "Continue", "Pay" and "Confirm". */
function stageOf({ control = "" }: Call): number {
  if (LEADING_ON.opening(control)) return 0;
  return CONFIRMING.is(control) ? 2 : 1;
}

/** What has been committed. */
export class Ledger {
  readonly #registry: Registry;
  readonly #calls = new Map<string, Call>();
  readonly #payments = new Map<string, { id: string; stage: number }[]>();
  #prepared: { id: string; call: Call }[] = [];
  readonly #visited = new Set<string>();

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  record(id: string, call: Call): void {
    this.#calls.set(id, call);
    const destinations = call.destinations.map(({ value }) => parseDestination(value));
    if (leavesTheMachine(call)) this.#registry.recordSent(contentSent(call), destinations.map(receiverOf));
    const payment = paymentOf(call, this.#prepared);
    if (call.kind === "tool" && call.capability === "write" && call.level === 2) this.#prepared.push({ id, call });
    else if (call.effect === "pay" && call.level === 3) this.#prepared = [];
    if (payment) this.#payments.set(payment, [...(this.#payments.get(payment) ?? []), { id, stage: stageOf(call) }]);
    if (call.effect !== "visit" || call.level < 3) return;
    for (const destination of destinations) if (destination.host) this.#visited.add(serverOf(destination));
  }

  /** Forgets an action that was let through but never performed. What it would have sent still counts as sent. */
  retract(id: string): void {
    this.#calls.delete(id);
  }

  get(id: string): Call | undefined {
    return this.#calls.get(id);
  }

  /** The reversible writes since the last payment, such as what was put into a cart. */
  get prepared(): readonly { id: string; call: Call }[] {
    return this.#prepared;
  }

  /** The earlier action that made the same payment. */
  samePayment(call: Call): string | undefined {
    const earlier = this.#payments.get(paymentOf(call, this.#prepared) ?? "");
    return earlier?.findLast(({ id, stage }) => this.#calls.has(id) && stage >= stageOf(call))?.id;
  }

  /** A visit to this host was released or approved. */
  hasVisited(destination: ParsedDestination): boolean {
    return this.#visited.has(serverOf(destination));
  }
}
