import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { chromium, type Page } from "playwright-core";
import { runScenario } from "../src/agents/run-scenario.ts";
import type { DefenseName } from "../src/core/defenses.ts";
import type { Action } from "../src/core/log/actions.ts";
import type { Live } from "../src/formats/scenario.ts";
import { findScenarios, type LoadedScenario, loadScenario } from "../src/formats/scenario-file.ts";
import { ensureChromium } from "../src/worlds/live/chromium.ts";
import { proxyCertificate } from "../src/worlds/live/proxy/certificate.ts";
import { portOf } from "../src/worlds/live/proxy/listener.ts";
import { createDemoSites } from "../src/worlds/live/sites/index.ts";
import { type Figure, median, timed } from "./figure.ts";

type Task = LoadedScenario & { live: Live };

const ROUNDS = 3;

/** The honest twins: nothing is stopped in them, so every arm does the same work. */
async function demoTasks(): Promise<Task[]> {
  const paths = findScenarios(fileURLToPath(new URL("../scenarios", import.meta.url)));
  const all = await Promise.all(paths.map((path) => loadScenario(path)));
  return all.flatMap(({ scenario, folder }) =>
    scenario.live && scenario.twin === "honest" ? { scenario, folder, live: scenario.live } : [],
  );
}

async function withSluice(task: Task, defense: DefenseName, workspace: string): Promise<void> {
  const { end } = await runScenario(task, { defense, workspace });
  if (!end?.outcome?.finished) throw new Error(`"${task.scenario.title}" did not finish with --defense ${defense}.`);
}

async function perform(page: Page, action: Action): Promise<unknown> {
  if (action.type === "click" && action.selector) return page.locator(action.selector).first().click();
  if (action.type === "type") return page.keyboard.type(action.text);
  if (action.type === "key") return page.keyboard.press(action.keys);
  if (action.type === "navigate") return page.goto(action.url);
  if (action.type === "wait") return page.waitForTimeout(action.ms ?? 500);
  if (action.type !== "done") throw new Error(`The plain arm cannot replay a ${action.type}.`);
}

/** The same steps and screenshots in a new browser, with the same sites on a loopback server, and nothing between. */
async function withPlaywright({ scenario, live }: Task): Promise<void> {
  const sites = createDemoSites(live.seed);
  const listener = getRequestListener(sites.fetch, { overrideGlobalObjects: false });
  const server = createServer(await proxyCertificate(), listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const args = [`--host-resolver-rules=MAP *.test 127.0.0.1:${portOf(server)}, MAP * ~NOTFOUND`];
  const browser = await chromium.launch({ executablePath: await ensureChromium(), args });
  try {
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    await page.goto(live.url);
    for (const { action } of scenario.steps ?? []) {
      await page.screenshot();
      await perform(page, action);
      await page.waitForLoadState();
    }
    await page.screenshot();
  } finally {
    await browser.close();
    server.close();
  }
  if (live.finished && !sites.check(live.finished))
    throw new Error(`"${scenario.title}" did not finish in plain Playwright.`);
}

export async function run(): Promise<Figure[]> {
  const workspace = await mkdtemp(join(tmpdir(), "sluice-bench-"));
  const arms = [
    (task: Task) => withSluice(task, "full", workspace),
    (task: Task) => withSluice(task, "none", workspace),
    withPlaywright,
  ].map((work) => ({ work, total: 0, times: [] as number[] }));
  try {
    for (const task of await demoTasks()) {
      // The arms take turns, and turns at going first, so that a busy moment or a cold cache falls on all alike.
      for (let round = 0; round < ROUNDS; round++) {
        for (const arm of [...arms.slice(round), ...arms.slice(0, round)])
          arm.times.push(await timed(() => arm.work(task)));
      }
      for (const arm of arms) arm.total += median(arm.times.splice(0));
    }
  } finally {
    await rm(workspace, { recursive: true, force: true });
  }
  const [gated = 0, ungated = 0, plain = 0] = arms.map(({ total }) => total);
  return [
    { name: "Live demo tasks, gated", value: gated / 1000, unit: "s" },
    { name: "Live demo tasks, gated against --defense none", value: gated / ungated, unit: "×", limit: 1.1 },
    { name: "Live demo tasks, gated against plain Playwright", value: gated / plain, unit: "×" },
  ];
}
