import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import http, { type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { Readable } from "node:stream";
import type { Body } from "./body.ts";
import { endToEnd, type Headers } from "./headers.ts";
import { hostOf, isLocalhost, isPublicAddress, type Reach } from "./reach.ts";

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
}

export interface Answer {
  status: number;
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
  readonly #agents = {
    http: new http.Agent({ keepAlive: true, timeout: 4000 }),
    https: new https.Agent({ keepAlive: true, timeout: 4000, rejectUnauthorized: true }),
  };

  constructor(reach: Reach, sites?: Sites) {
    this.#reach = reach;
    this.#sites = sites;
  }

  /** Resolves the host once, checks its addresses, and returns options that connect to those same addresses. */
  async route(url: URL, headers: Headers): Promise<{ lookup: LookupFunction; headers: Headers }> {
    const addresses = await resolveHost(hostOf(url));
    const refusal = addresses.map(({ address }) => this.#reach.refusal(url, address)).find(Boolean);
    if (refusal) throw new Refusal(refusal);
    const isLocal = addresses.some(({ address }) => !isPublicAddress(address));
    return {
      headers: isLocal ? { ...headers, [GATED_HEADER]: "1" } : headers,
      lookup(_host, { all }, answer) {
        const [first] = addresses;
        if (all || !first) answer(null, addresses);
        else answer(null, first.address, first.family);
      },
    };
  }

  /** Sends a request once. A failure is never retried, since the server may have acted. */
  async send(outgoing: Outgoing): Promise<Answer> {
    const { url, method, body } = outgoing;
    if (this.#sites?.serves(url.hostname)) return askSite(this.#sites, outgoing);
    const secure = url.protocol === "https:";
    const agent = secure ? this.#agents.https : this.#agents.http;
    const options: RequestOptions = { ...(await this.route(url, outgoing.headers)), method, agent };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const request = (secure ? https : http).request(url, options, resolve).on("error", reject);
      if (body.rest) {
        request.write(body.bytes);
        body.rest.on("error", (error) => request.destroy(error)).pipe(request);
      } else request.end(body.bytes.length ? body.bytes : undefined);
    });
    return { status: response.statusCode ?? 502, headers: endToEnd(response.headers), body: response };
  }

  close(): void {
    for (const agent of Object.values(this.#agents)) agent.destroy();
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
