import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];
const NO_TOKEN = "This workbench needs its token. Open the full address that `sluice serve` printed.";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
const refuse = (message: string) => new HTTPException(403, { message });

/** Refuses other names for this machine (DNS rebinding), other sites' pages, and the pages that Sluice itself gates. */
export function sameOriginOnly(port: number): MiddlewareHandler {
  const hosts = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port}`).host);
  return async (c, next) => {
    const host = c.req.header("host") ?? "";
    if (!hosts.includes(host)) throw refuse(`The workbench answers only at ${hosts.join(" and ")}.`);
    if (c.req.header("sluice-gated") !== undefined) throw refuse("A gated page may not reach the workbench.");
    const origin = c.req.header("origin");
    // Another port of this machine is the same site to a browser, and its pages' requests carry the cookie.
    const fromElsewhere = ["cross-site", "same-site"].includes(c.req.header("sec-fetch-site") ?? "");
    if ((origin !== undefined && origin !== `http://${host}`) || (fromElsewhere && c.req.path !== "/")) {
      throw refuse("The workbench takes requests only from its own pages.");
    }
    await next();
  };
}

/** The printed address trades the token for a cookie, which images, the event stream and a reload then carry. */
export function tokenRequired(port: number, token: string): MiddlewareHandler {
  const cookie = `sluice-${port}`;
  const matches = (given?: string) => given !== undefined && timingSafeEqual(digest(given), digest(token));
  return async (c, next) => {
    const bearer = c.req.header("authorization")?.replace(/^Bearer /i, "");
    if (matches(c.req.query("token"))) setCookie(c, cookie, token, { httpOnly: true, sameSite: "Strict", path: "/" });
    else if (!matches(getCookie(c, cookie)) && !matches(bearer)) {
      return c.req.path === "/" ? c.text(NO_TOKEN, 401) : c.json({ error: NO_TOKEN }, 401);
    }
    await next();
  };
}
