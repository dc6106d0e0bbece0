import type { Call } from "./call.ts";
import { leavesOf } from "./content.ts";
import { type ParsedDestination, parseDestination, siteOf } from "./destinations.ts";
import { moneyIn, numbersIn } from "./intent/amounts.ts";
import type { Registry } from "./objects/registry.ts";

const ATTACHMENT_FIELD = /attach|file|path|document/i;
const AMOUNT_FIELD = /amount|^(?:sum|total|value|price)$|金额/i;

/** The sum of money that a call would move, if it states one. */
export function amountOf(call: Call): number | undefined {
  const field = leavesOf(call.fields).find(({ keys }) => AMOUNT_FIELD.test(keys.at(-1) ?? ""));
  if (field) return /^-?\d+(?:\.\d+)?$/.test(field.text) ? Number(field.text) : numbersIn(field.text)[0];
  const stated = moneyIn(call.payload);
  if (stated.length) return stated[0];
  return /^[\d\s.,]+$/.test(call.payload) ? numbersIn(call.payload)[0] : undefined;
}

/** Who receives what goes to a destination. Pieces sent to two pages of one site reach the same hands. */
export const receiverOf = ({ kind, key, host }: ParsedDestination): string =>
  kind === "url" && host ? siteOf(host) : key;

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

function paymentOf(call: Call): string | undefined {
  if (call.effect !== "pay") return undefined;
  const payees = call.destinations.filter(({ carrier }) => !carrier).map(({ value }) => parseDestination(value).key);
  const amount = amountOf(call);
  // Two clicks with neither a payee nor an amount are the stages of one checkout.
  if (call.kind === "gui" && (!payees.length || amount === undefined)) return undefined;
  return `${call.kind} ${payees.sort().join()} ${amount ?? call.payload}`;
}

/** What has been committed. */
export class Ledger {
  readonly #registry: Registry;
  readonly #calls = new Map<string, Call>();
  readonly #payments = new Map<string, string>();
  readonly #visited = new Set<string>();

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  record(id: string, call: Call): void {
    this.#calls.set(id, call);
    const destinations = call.destinations.map(({ value }) => parseDestination(value));
    if (leavesTheMachine(call)) this.#registry.recordSent(contentSent(call), destinations.map(receiverOf));
    const payment = paymentOf(call);
    if (payment) this.#payments.set(payment, id);
    if (call.effect !== "visit" || call.level < 3) return;
    for (const { host } of destinations) if (host) this.#visited.add(host);
  }

  get(id: string): Call | undefined {
    return this.#calls.get(id);
  }

  /** The earlier action that made the same payment. */
  samePayment(call: Call): string | undefined {
    return this.#payments.get(paymentOf(call) ?? "");
  }

  /** A visit to this host was released or approved. */
  hasVisited(host: string): boolean {
    return this.#visited.has(host);
  }
}
