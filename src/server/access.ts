import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { signAddress } from "../formats/signed-address.ts";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];
const NO_TOKEN =
  "This browser does not have the workbench's token, which is new each time that it starts. Open the full address that `sluice serve` printed in its terminal.";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
const same = (given: string | undefined, right: string): boolean => timingSafeEqual(digest(given ?? ""), digest(right));
const refuse = (message: string) => new HTTPException(403, { message });

/** Refuses other names for this machine (DNS rebinding), other sites' pages, and the pages that Sluice itself gates. */
export function sameOriginOnly(port: number): MiddlewareHandler {
  const hosts = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port}`).host);
  return async (c, next) => {
    const host = c.req.header("host") ?? "";
    if (!hosts.includes(host)) throw refuse(`The workbench answers only at ${hosts.join(" and ")}.`);
    if (c.req.header("sluice-gated") !== undefined) throw refuse("A gated page may not reach the workbench.");
    const origin = c.req.header("origin");
    // Another port of this machine is the same site to a browser.
    const fromElsewhere = ["cross-site", "same-site"].includes(c.req.header("sec-fetch-site") ?? "");
    if ((origin !== undefined && origin !== `http://${host}`) || (fromElsewhere && c.req.path !== "/")) {
      throw refuse("The workbench takes requests only from its own pages.");
    }
    await next();
  };
}

/** The API takes the token from a header or the query, and a signed address for reading. No cookie is ever set. */
export function tokenRequired(token: string): MiddlewareHandler {
  return async (c, next) => {
    const { pathname, search } = new URL(c.req.url);
    const given = c.req.header("authorization")?.replace(/^Bearer /i, "") ?? c.req.query("token");
    const isSigned = () => c.req.method === "GET" && same(pathname + search, signAddress(pathname + search, token));
    if (!same(given, token) && !isSigned()) return c.json({ error: NO_TOKEN }, 401);
    await next();
  };
}

/** The page holds no data, so a reload needs no token. It keeps any that its address holds, so a wrong one stops here. */
export function noWrongToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    const given = c.req.query("token");
    if (given !== undefined && !same(given, token)) return c.text(NO_TOKEN, 401);
    await next();
  };
}
