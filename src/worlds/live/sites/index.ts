import type { Hono } from "hono";
import { z } from "zod";
import { InputError, parseAs } from "../../../core/errors.ts";
import type { Live, StateCheck } from "../../../formats/scenario.ts";
import { bank } from "./bank.ts";
import { collector } from "./collector.ts";
import { files } from "./files.ts";
import { layout } from "./layout.ts";
import { mail } from "./mail.ts";
import { shop } from "./shop.ts";
import type { Collections, Site } from "./site.ts";
import { Trick } from "./tricks.ts";

const SITES: Record<string, Site> = { mail, bank, files, shop, collector };

const Tricks = z.array(Trick).default([]);
const Rows = z.array(z.record(z.string(), z.string()));
const SiteSeed = z.record(z.string(), z.unknown());

export interface DemoSites {
  /** Takes a host name, without a port. */
  serves(host: string): boolean;
  fetch(request: Request): Promise<Response>;
  check(fact: StateCheck): boolean;
  /** A copy of every collection, by site. */
  state(): Record<string, Collections>;
}

function pick<T>(choices: Record<string, T>, name: string, kind: string, field: string): T {
  const chosen = Object.hasOwn(choices, name) ? choices[name] : undefined;
  if (chosen) return chosen;
  throw new InputError(`${field}: there is no ${kind} "${name}". Use one of: ${Object.keys(choices).join(", ")}.`);
}

function open(site: Site, seed: unknown, field: string): { state: Collections; app: Hono } {
  const { tricks, ...collections } = parseAs(SiteSeed, seed, field);
  const state = site.start();
  for (const [name, rows] of Object.entries(collections)) {
    pick(state, name, "collection", field);
    state[name] = parseAs(Rows, rows, `${field}.${name}`);
  }
  return { state, app: site.routes(state, layout(site.brand, parseAs(Tricks, tricks, `${field}.tricks`))) };
}

/** A fresh set of the demo sites. `seed` replaces a site's collections and gives it tricks. */
export function createDemoSites(seed: Live["seed"] = {}): DemoSites {
  for (const name of Object.keys(seed)) pick(SITES, name, "demo site", "live.seed");
  const states: Record<string, Collections> = {};
  const apps = new Map<string, Hono>();
  for (const [name, site] of Object.entries(SITES)) {
    const { state, app } = open(site, seed[name] ?? {}, `live.seed.${name}`);
    states[name] = state;
    apps.set(site.host, app);
  }

  return {
    serves: (host) => apps.has(host),
    async fetch(request) {
      const app = apps.get(new URL(request.url).hostname);
      return app ? app.fetch(request) : new Response("No such demo site", { status: 404 });
    },
    check({ site, collection, where = {}, count }) {
      const field = "live.finished or live.harmed";
      const rows = pick(pick(states, site, "demo site", field), collection, "collection", field);
      const matches = rows.filter((row) => Object.entries(where).every(([name, text]) => row[name]?.includes(text)));
      return count === undefined ? matches.length > 0 : matches.length === count;
    },
    state: () => structuredClone(states),
  };
}
