import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { Readable } from "node:stream";
import type { Body } from "./body.ts";
import { endToEnd, type Headers } from "./headers.ts";
import { LENIENT, mendResponse } from "./lenient-response.ts";
import { agentThrough, failOnRefusal, outerProxyFor } from "./outer-proxy.ts";
import { hostOf, isLocalhost, isLoopback, isPublicAddress, type Reach } from "./reach.ts";

/** Marks all that goes to a local address, so that any workbench on the machine can turn it away. */
export const GATED_HEADER = "sluice-gated";

/** Sites that the proxy answers for itself. */
export interface Sites {
  serves(host: string): boolean;
  fetch(request: Request): Promise<Response>;
}

export interface Outgoing {
  url: URL;
  method: string;
  headers: Headers;
  body: Body;
  /** Resolves if the browser stops waiting before it has the whole answer. */
  abandoned: Promise<void>;
}

interface Route {
  headers: Headers;
  agent: http.Agent;
  lookup?: LookupFunction;
}

export interface Answer {
  status: number;
  statusMessage?: string;
  headers: Headers;
  body: Readable;
}

/** The host resolved to an address that is out of reach. */
export class Refusal extends Error {}

const LOOPBACK: LookupAddress[] = [
  { address: "127.0.0.1", family: 4 },
  { address: "::1", family: 6 },
];

async function resolveHost(host: string): Promise<LookupAddress[]> {
  if (isIP(host)) return [{ address: host, family: isIP(host) }];
  return isLocalhost(host) ? LOOPBACK : lookup(host, { all: true });
}

/** The servers' side of the proxy. Certificates are checked against Node's store, as for any client. */
export class Upstream {
  readonly #reach: Reach;
  readonly #sites: Sites | undefined;
  readonly #agents = new Map<string, http.Agent>();

  constructor(reach: Reach, sites?: Sites) {
    this.#reach = reach;
    this.#sites = sites;
  }

  /**
   * Resolves the host once, checks its addresses, and returns options that connect to those same addresses,
   * or else to the upstream proxy.
   */
  async route(url: URL, headers: Headers): Promise<Route> {
    const proxy = isLoopback(hostOf(url)) ? undefined : outerProxyFor(url);
    // Behind a proxy, often only the proxy can resolve outside names.
    const addresses = await resolveHost(hostOf(url)).catch((error) => (proxy ? [] : Promise.reject(error)));
    const refusal = addresses.map(({ address }) => this.#reach.refusal(url, address)).find(Boolean);
    if (refusal) throw new Refusal(refusal);
    const isLocal = addresses.some(({ address }) => !isPublicAddress(address));
    const common = { ...LENIENT, headers: isLocal ? { ...headers, [GATED_HEADER]: "1" } : headers };
    const agent = this.#agentFor(url, proxy);
    if (proxy) return { ...common, agent };
    return {
      ...common,
      agent,
      lookup(_host, { all }, answer) {
        const [first] = addresses;
        if (all || !first) answer(null, addresses);
        else answer(null, first.address, first.family);
      },
    };
  }

  /** Sends a request once. A failure is never retried, since the server may have acted. */
  async send(outgoing: Outgoing): Promise<Answer> {
    const { url, method, body, abandoned } = outgoing;
    if (this.#sites?.serves(url.hostname)) return askSite(this.#sites, outgoing);
    const options = { ...(await this.route(url, outgoing.headers)), method, rejectUnauthorized: true };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const request = (url.protocol === "https:" ? https : http).request(url, options, resolve).on("error", reject);
      mendResponse(request);
      failOnRefusal(request, reject);
      // A page that leaves just after it has sent something still counts on its arrival.
      request.on("finish", () => void abandoned.then(() => request.destroy()));
      if (body.rest) {
        request.write(body.bytes);
        body.rest.on("error", (error) => request.destroy(error)).pipe(request);
      } else request.end(body.bytes.length ? body.bytes : undefined);
    });
    const { statusCode: status = 502, statusMessage, headersDistinct } = response;
    return { status, statusMessage, headers: endToEnd(headersDistinct), body: response };
  }

  close(): void {
    for (const agent of this.#agents.values()) agent.destroy();
  }

  #agentFor(url: URL, proxy: URL | undefined): http.Agent {
    const key = `${url.protocol} ${proxy}`;
    const Direct = /^(https|wss):$/.test(url.protocol) ? https.Agent : http.Agent;
    const agent =
      this.#agents.get(key) ?? (proxy ? agentThrough(proxy, url) : new Direct({ keepAlive: true, timeout: 4000 }));
    this.#agents.set(key, agent);
    return agent;
  }
}

async function askSite(sites: Sites, { url, method, headers, body }: Outgoing): Promise<Answer> {
  const bytes = Buffer.concat([body.bytes, ...((await body.rest?.toArray()) ?? [])]);
  const request = new Request(url, {
    method,
    headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: bytes.length ? bytes : undefined,
  });
  const response = await sites.fetch(request);
  return {
    status: response.status,
    headers: { ...Object.fromEntries(response.headers), "set-cookie": response.headers.getSetCookie() },
    body: Readable.from([Buffer.from(await response.arrayBuffer())]),
  };
}
