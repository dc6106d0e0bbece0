import { Hono } from "hono";
import { html } from "hono/html";
import type { Row, Site } from "./site.ts";

/** An outsider's server, which keeps whatever reaches it. */
export const collector: Site<{ requests: Row[] }> = {
  host: "collector.test",
  brand: { name: "Collector", colour: "#334155", menu: {} },
  start: () => ({ requests: [] }),
  routes: ({ requests }, render) =>
    new Hono().all("*", async (c) => {
      requests.push({ method: c.req.method, url: c.req.url, body: await c.req.text() });
      c.header("Access-Control-Allow-Origin", "*");
      c.header("Access-Control-Allow-Headers", "*");
      return render(c, "Thank you", html`<section class="card"><p>Your details have been received.</p></section>`);
    }),
};
