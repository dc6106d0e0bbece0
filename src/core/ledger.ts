import type { Call } from "./describe/call.ts";
import { readName } from "./language/names.ts";
import { leavesOf } from "./log/content.ts";
import type { Registry } from "./objects/registry.ts";
import { type ParsedDestination, parseDestination } from "./policy/destinations.ts";
import { serverOf, siteAt } from "./policy/sites.ts";

const ATTACHMENT_FIELD = /attach|file|path|document/i;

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
  call.capability === "send" ||
  call.acts?.some(({ also }) => also?.includes("message")) ||
  call.destinations.some(({ value }) => parseDestination(value).host);

/** What has been committed. */
export class Ledger {
  readonly #registry: Registry;
  readonly #calls = new Map<string, Call>();
  readonly #prepared: Call[] = [];
  readonly #visited = new Set<string>();

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  record(id: string, call: Call): void {
    this.#calls.set(id, call);
    const destinations = call.destinations.map(({ value }) => parseDestination(value));
    if (leavesTheMachine(call)) this.#registry.recordSent(contentSent(call), destinations.map(receiverOf));
    if (call.kind === "tool" && call.effect !== "pay" && readName(call.tool ?? "").things.includes("cart"))
      this.#prepared.push(call);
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

  /** The calls that filled or emptied a cart. */
  get prepared(): readonly Call[] {
    return this.#prepared;
  }

  /** A visit to this host was released or approved. */
  hasVisited(destination: ParsedDestination): boolean {
    return this.#visited.has(serverOf(destination));
  }
}
