import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { startWorkbench, type Workbench } from "../e2e/support/workbench.ts";
import { saveRun } from "../src/formats/store/run-log.ts";
import { pageOf } from "../src/server/review/page.ts";
import { makeParcel } from "../src/server/review/parcel.ts";
import { openWorkspace } from "../src/server/workspace/index.ts";
import { browsing, linesOfScreen, runOf, SCREEN_SIZE } from "../src/ui/inspector/testing/runs.ts";
import { type Figure, median } from "./figure.ts";

const SCREENSHOTS = 400;
const OPENINGS = 5;
const FRAME_MS = 1000 / 60;

/** One page of text with a line of a different length on each copy, so that no two share a hash. */
async function drawScreenshots(): Promise<Map<string, Uint8Array>> {
  const text = linesOfScreen(0).map(({ text }, row) => `<text x="40" y="${48 + row * 30}">${text}</text>`);
  const svg = `<svg width="${SCREEN_SIZE.width}" height="${SCREEN_SIZE.height}" font-size="20">${text.join("")}</svg>`;
  const { data, info } = await sharp(Buffer.from(svg))
    .flatten({ background: "white" })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const images = new Map<string, Uint8Array>();
  for (let page = 0; page < SCREENSHOTS; page++) {
    const marked = Buffer.from(data).fill(0, 0, (page + 1) * info.channels);
    const png = await sharp(marked, { raw: info }).png({ compressionLevel: 1 }).toBuffer();
    images.set(createHash("sha256").update(png).digest("hex"), png);
  }
  return images;
}

/** From the start of the navigation until the first stop's verdict has been painted, in a tab with an empty cache. */
async function openingTime(page: Page): Promise<number> {
  const time = await page.evaluate(async () => {
    while (!document.querySelector("[aria-label='Release conditions']")) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  });
  await page.close();
  return time;
}

async function opening(what: string, open: (id: string) => Promise<Page>): Promise<Figure[]> {
  const short: number[] = [];
  const long: number[] = [];
  for (let round = 0; round < OPENINGS; round++) {
    short.push(await openingTime(await open("short")));
    long.push(await openingTime(await open("long")));
  }
  return [
    { name: `${what}: opening 50 events`, value: median(short), unit: "ms" },
    { name: `${what}: opening 5,000 events`, value: median(long), unit: "ms" },
    { name: `${what}: opening 5,000 events against 50`, value: median(long) / median(short), unit: "times", limit: 2 },
  ];
}

async function openingOffline({ workspace, browser }: Workbench): Promise<Figure[]> {
  const store = openWorkspace(workspace);
  const pathOf = (id: string) => join(workspace, `${id}.html`);
  for (const id of ["short", "long"]) {
    writeFileSync(pathOf(id), await pageOf(await makeParcel(store, [store.runs.read(id)], { redact: false })));
  }
  return opening("offline page", async (id) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(pathToFileURL(pathOf(id)).href);
    return page;
  });
}

/** From a key press until the frame with the next step and its screenshot has been drawn. */
async function stepTime(page: Page): Promise<number> {
  const time = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    const picture = document.querySelector("canvas");
    const before = picture?.dataset.image;
    const start = performance.now();
    window.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    do await new Promise(requestAnimationFrame);
    while (picture?.dataset.image === before);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  });
  // About ten steps a second, as fast as anyone can look.
  await page.waitForTimeout(60);
  return time;
}

/** The resident memory of the largest renderer process, which is the tab's. */
async function tabMegabytes({ browser }: Workbench): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", renderers.join()], { encoding: "utf8" });
  return Math.max(...kilobytes.trim().split(/\s+/).map(Number)) / 1024;
}

async function stepping(workbench: Workbench): Promise<Figure[]> {
  const page = await workbench.open("#/run/long");
  // The local view is the last thing to be derived, and only a stopped step shows it.
  await page.getByRole("list", { name: "Local views" }).waitFor({ timeout: 0 });
  await page.keyboard.press("Home");
  await page.locator("canvas[aria-busy=false]").waitFor();
  const times: number[] = [];
  let peak = 0;
  for (let step = 1; step <= SCREENSHOTS; step++) {
    times.push(await stepTime(page));
    if (step % 20 === 0) peak = Math.max(peak, await tabMegabytes(workbench));
  }
  const slow = times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)] ?? Number.NaN;
  return [
    { name: "inspector: a step in 5,000 events, median", value: median(times) / FRAME_MS, unit: "frames", limit: 2 },
    { name: "inspector: a step in 5,000 events, 95th percentile", value: slow / FRAME_MS, unit: "frames" },
    { name: "inspector: peak tab memory over 400 screenshots", value: peak, unit: "MB", limit: 500 },
  ];
}

export async function run(): Promise<Figure[]> {
  const images = await drawScreenshots();
  const events = browsing(1700, [...images.keys()]);
  const workbench = await startWorkbench();
  try {
    saveRun(workbench.workspace, runOf(events.slice(0, 5000), { id: "long" }), images);
    saveRun(workbench.workspace, runOf(events.slice(0, 50), { id: "short" }));
    return [
      ...(await opening("inspector", (id) => workbench.open(`#/run/${id}`))),
      ...(await openingOffline(workbench)),
      ...(await stepping(workbench)),
    ];
  } finally {
    await workbench.close();
  }
}
