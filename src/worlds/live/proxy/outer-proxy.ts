import type { Agent, ClientRequest, IncomingMessage } from "node:http";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";

const LOGIN_NEEDED = 407;

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` give for a URL. */
export function outerProxyFor(url: URL): URL | undefined {
  const address = getProxyForUrl(url.href.replace(/^ws/, "http"));
  if (!address) return undefined;
  const proxy = URL.parse(address);
  // The address is left out of the message, which a page can read: it may hold a password.
  if (!proxy || !/^https?:$/.test(proxy.protocol))
    throw new Error("the upstream proxy's address must start with http:// or https://");
  return proxy;
}

/** Plain HTTP is handed to the proxy. TLS and WebSockets go through a tunnel. */
export const agentThrough = (proxy: URL, url: URL): Agent =>
  url.protocol === "http:"
    ? new HttpProxyAgent(proxy, { keepAlive: true })
    : new HttpsProxyAgent(proxy, { keepAlive: true });

/** A proxy's refusal must not pass for the site's answer, nor its demand for a login for Sluice's own. */
export function failOnRefusal(request: ClientRequest, fail: (error: Error) => void): void {
  const refused = (status: number) => {
    const advice = status === LOGIN_NEEDED ? ". Give its user name and password in its address" : "";
    fail(new Error(`the upstream proxy answered ${status}${advice}`));
    request.destroy();
  };
  request.on(
    "proxyConnect",
    ({ statusCode = 200 }: Partial<IncomingMessage>) => statusCode === 200 || refused(statusCode),
  );
  request.prependListener("response", ({ statusCode }) => statusCode === LOGIN_NEEDED && refused(statusCode));
}
