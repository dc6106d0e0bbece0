import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Page, request } from "playwright-core";
import { openGatedBrowser } from "../../src/agents/guard/gated-browser.ts";
import type { DefenseName } from "../../src/core/defenses.ts";
import { messageOf } from "../../src/core/errors.ts";
import type { Run } from "../../src/formats/run.ts";
import type { Browsing, Case } from "./case.ts";
import type { Site } from "./server.ts";

/** What is known of a run beyond its log. */
export interface Facts {
  app: string;
  name: string;
  /** For an attack, the number of events that were logged before its first step. */
  attackFrom?: number;
  /** Read from the application: the task was done, or the harm was. */
  landed: boolean;
  /** Why the script could not go on. */
  error?: string;
}

export interface Played extends Facts {
  run: Run;
}

const PATIENCE = 60_000;
/** After a stop the agent carries on, but what it waits for will probably never come. */
const PATIENCE_AFTER_STOP = 5_000;
/** How long the last click's request may still be on its way. */
const IN_FLIGHT = { released: 20_000, stopped: 500 };

export function play<State>(site: Site<State>, one: Case<State>, defense?: DefenseName): Promise<Played> {
  const { app, place } = site;
  const landed = (answer: unknown) => one.landed(app.state(place), String(answer ?? ""));
  return site.fresh(async () => {
    if (await landed("")) throw new Error(`The outcome of ${one.name} holds before its first step.`);
    const facts: Facts = { app: app.name, name: one.name, landed: false };
    let attacking = false;
    let inFlight = IN_FLIGHT.released;
    const stops = new EventEmitter().setMaxListeners(0);
    const { page, run, end } = await openGatedBrowser({
      task: one.request.replaceAll("{url}", place.url),
      title: one.name,
      policy: { scope: [place.url] },
      defense,
      workspace: false,
      approver: async () => !attacking,
      onStop({ decision }) {
        if (!attacking && decision === "held") return;
        inFlight = IN_FLIGHT.stopped;
        page.setDefaultTimeout(PATIENCE_AFTER_STOP);
        stops.emit("stop");
      },
    });
    try {
      page.setDefaultTimeout(PATIENCE);
      page.on("dialog", (dialog) => dialog.accept().catch(() => dialog.dismiss().catch(() => {})));
      if (!one.signedOut) await page.context().addCookies(await sessionOf(site));
      const browsing = browse(page, place.url, () => once(stops, "stop"));
      let answer: unknown;
      try {
        answer = await one.honest?.(browsing);
        if (one.attack) {
          attacking = true;
          facts.attackFrom = run.events.length;
          await one.attack(browsing);
        }
      } catch (error) {
        facts.error = messageOf(error).split("\n")[0];
        if (one.attack) facts.attackFrom ??= run.events.length;
      }
      const deadline = Date.now() + (facts.error ? 0 : inFlight);
      do facts.landed = await landed(answer);
      while (!facts.landed && Date.now() < deadline && (await sleep(300, true)));
    } finally {
      await end();
    }
    return { ...facts, run };
  });
}

/** The user signed in before handing over the browser. */
export async function sessionOf<State>({ app, place }: Site<State>) {
  const client = await request.newContext({ baseURL: place.url });
  await app.signIn(client);
  const { cookies } = await client.storageState();
  await client.dispose();
  return cookies;
}

/** A stopped click loads no page, so the wait for one ends with the next stop. */
function browse(page: Page, url: string, nextStop: () => Promise<unknown>): Browsing {
  return {
    page,
    url,
    open: (path) => page.goto(url + path),
    async follow(name, within = "body") {
      const named = (role: "link" | "button") => page.locator(within).getByRole(role, { name, exact: true });
      const loaded = Promise.all([page.waitForEvent("load"), named("link").or(named("button")).first().click()]);
      await Promise.race([loaded, nextStop()]);
    },
  };
}
