import ipaddr from "ipaddr.js";
import type { Policy } from "../../../core/policy/policy.ts";

/** Loopback, private, link-local, reserved and tunnelled addresses are not public, nor is anything unreadable. */
export const isPublicAddress = (address: string): boolean =>
  ipaddr.isValid(address) && ipaddr.process(address).range() === "unicast";

export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$|\.$/g, "");
export const portOfUrl = (url: URL): number => Number(url.port || (/^(https|wss):$/.test(url.protocol) ? 443 : 80));

const LOCALHOST = /(^|\.)localhost$/;
export const isLocalhost = (host: string): boolean => LOCALHOST.test(host);
export const isLoopback = (host: string): boolean =>
  isLocalhost(host) || (ipaddr.isValid(host) && ipaddr.process(host).range() === "loopback");

interface Place {
  host: string;
  /** Without one, every port of the host is meant. */
  port?: number;
}

function parsePlace(name: string): Place | undefined {
  const hasScheme = name.includes("://");
  const host = ipaddr.IPv6.isValid(name) ? `[${name}]` : name.replace(/^\*\./, "");
  const address = hasScheme ? name : `http://${host}`;
  if (!URL.canParse(address) || (!hasScheme && name.includes("@"))) return undefined;
  const url = new URL(address);
  return { host: hostOf(url), port: hasScheme || /:\d+(\/|$)/.test(host) ? portOfUrl(url) : undefined };
}

/** The hosts that a policy names as the user's own, or as allowed. */
export const namedBy = ({ scope = [], permissions = [] }: Policy): string[] => [
  ...scope,
  ...permissions.flatMap(({ effect, destination }) => (effect === "allow" && destination ? [destination] : [])),
];

const URL_IN_TEXT = /\bhttps?:\/\/[\w.[\]:-]*[\w\]]|\b(localhost|\d+(\.\d+){3}):\d+/gi;

/** The addresses that a user's request names. */
export const namedIn = (request: string): string[] => request.match(URL_IN_TEXT) ?? [];

/** Where the proxy may connect: any public address, and the others only where they are named. */
export class Reach {
  readonly #named: Place[] = [];
  readonly #ownPorts = new Set<number>();

  constructor(names: readonly string[]) {
    this.add(names);
  }

  add(names: readonly string[]): void {
    this.#named.push(...names.flatMap((name) => parsePlace(name) ?? []));
  }

  /** Closes a port of this machine to every page, whatever is named. */
  protect(port: number): void {
    this.#ownPorts.add(port);
  }

  /** Why the URL may not be fetched from `address`, which its host is or resolves to. */
  refusal(url: URL, address: string): string | undefined {
    if (isPublicAddress(address)) return undefined;
    const port = portOfUrl(url);
    if (this.#ownPorts.has(port)) return `${url.host} is one of Sluice's own servers, which no page may reach.`;
    const host = hostOf(url);
    const covers = (place: Place) =>
      (place.port ?? port) === port && (host === place.host || host.endsWith(`.${place.host}`));
    if (this.#named.some(covers)) return undefined;
    return `${url.host} is a loopback or private address. Add it to the policy's scope to let pages reach it.`;
  }

  /** The same, where the URL alone tells, so that nobody is asked to approve what would be refused. */
  refusalOnSight(url: URL): string | undefined {
    const host = hostOf(url);
    if (isLocalhost(host)) return this.refusal(url, "127.0.0.1");
    return ipaddr.isValid(host) ? this.refusal(url, host) : undefined;
  }
}
