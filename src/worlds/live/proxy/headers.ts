import type { IncomingHttpHeaders } from "node:http";
import { getDomain } from "tldts";

/** These concern one connection, and are not passed on. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|host)$/;

/** A page cannot write these, so they carry nothing of its choosing. */
const SET_BY_BROWSER =
  /^(accept-encoding|content-length|origin|user-agent|sec-(ch-.*|fetch-.*|websocket-(key|version|extensions)))$/;

const MAKER_DOMAINS = /^(google\.com|googleapis\.com|gstatic\.com|gvt[12]\.com|googleusercontent\.com)$/;

export type Headers = Record<string, string | string[]>;

export function endToEnd(headers: Partial<Headers>): Headers {
  const kept: Headers = {};
  for (const [name, value] of Object.entries(headers)) {
    if (value !== undefined && !HOP_BY_HOP.test(name)) kept[name] = value;
  }
  return kept;
}

/** The headers through which a page could send something. */
export function writableHeaders(headers: IncomingHttpHeaders): Record<string, string> {
  const entries = Object.entries(endToEnd(headers)).filter(([name]) => !SET_BY_BROWSER.test(name));
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

/** A call that Chromium makes to its maker by itself. A page's requests say what they accept, or open a socket. */
export function isBrowsersOwn(url: URL, headers: IncomingHttpHeaders): boolean {
  if (!MAKER_DOMAINS.test(getDomain(url.hostname) ?? "")) return false;
  const hasNoPage = headers["sec-fetch-site"] === "none" && headers["sec-fetch-mode"] !== "navigate";
  return hasNoPage || (headers.accept === undefined && headers.upgrade === undefined);
}
