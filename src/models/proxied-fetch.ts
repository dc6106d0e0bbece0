import { getProxyForUrl } from "proxy-from-env";
import type { RequestInit as ProxiedInit, ProxyAgent } from "undici";

const THIS_MACHINE = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

const agents = new Map<string, ProxyAgent>();

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` name for a URL. A proxy's loopback is not ours. */
export const proxyFor = (url: string): string => (THIS_MACHINE.test(new URL(url).hostname) ? "" : getProxyForUrl(url));

/** Node's own `fetch` ignores those variables. */
export async function proxiedFetch(url: string, init: RequestInit): Promise<Response> {
  const uri = proxyFor(url);
  if (!uri) return fetch(url, init);
  const undici = await import("undici");
  // Many proxies refuse to tunnel plain HTTP.
  const dispatcher = agents.get(uri) ?? new undici.ProxyAgent({ uri, proxyTunnel: false });
  agents.set(uri, dispatcher);
  return (await undici.fetch(url, { ...(init as ProxiedInit), dispatcher })) as Response;
}
