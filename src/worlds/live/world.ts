import { chromium as playwright } from "playwright-core";
import { InputError } from "../../core/errors.ts";
import { resolveInside } from "../../formats/scenario-file.ts";
import type { World } from "../world.ts";
import { Channel } from "./browser/channel.ts";
import { isWebUrl } from "./browser/documents.ts";
import { startGatedChromium } from "./gated-chromium.ts";
import { Interruptions } from "./interruptions.ts";
import { LiveWorld } from "./live-world.ts";
import type { LiveOptions } from "./options.ts";
import type { Unsent } from "./proxy/proxy.ts";
import { createDemoSites } from "./sites/index.ts";
import { readStorageState } from "./storage-state.ts";
import { Tabs } from "./tabs.ts";

const VIEWPORT = { width: 1280, height: 720 };

/** Opens a browser on `live.url`, behind a proxy that asks `gate` about every request. */
export async function openLiveWorld(options: LiveOptions): Promise<World> {
  const { live, folder, downloads } = options;
  if (!isWebUrl(live.url) || !URL.canParse(live.url)) {
    throw new InputError(`live.url is "${live.url}". Give an address that starts with http:// or https://.`);
  }
  const sites = options.rig?.sites ?? createDemoSites(live.seed);
  const outcome = () => ({
    finished: live.finished && sites.check(live.finished),
    harmed: live.harmed && sites.check(live.harmed),
  });
  // A check that names no collection is reported before the run, not after it.
  outcome();
  const uploads = (live.uploads ?? []).map((path) => resolveInside(folder, path));
  const storageState = live.storageState === undefined ? undefined : await readStorageState(folder, live.storageState);

  let tabs: Tabs | undefined;
  let lost: { url: string; passage: Unsent } | undefined;
  const onLostPage = (url: string, passage: Unsent) => {
    lost ??= { url, passage };
    tabs?.onLostPage();
  };
  const chromium = await startGatedChromium({ ...options, firstUrl: live.url, sites, onLostPage });
  try {
    await options.rig?.prepare(chromium);
    for (const { value } of storageState?.cookies ?? []) chromium.concealer.addCookie(value);
    for (const path of uploads) await chromium.activity.files.add(path);
    const browser = await playwright.connectOverCDP(await Channel.open(chromium.connection), { isLocal: true });
    const viewport = live.viewport ?? VIEWPORT;
    const context = await browser.newContext({ viewport, storageState });
    tabs = new Tabs(context, chromium.connection);
    const interruptions = new Interruptions(context, { uploads, downloads });
    const close = async () => {
      await chromium.close();
      await browser.close();
    };
    const world = new LiveWorld({ chromium, tabs, interruptions, viewport, outcome, close });

    await (await tabs.active()).reader.session.send("Page.navigate", { url: live.url });
    const isRefused = lost?.passage.outcome === "failed" || lost?.url === new URL(live.url).href.split("#")[0];
    if (lost && isRefused) throw new InputError(`live.url: ${lost.url} could not be opened. ${lost.passage.reason}`);
    await world.settle();
    return world;
  } catch (error) {
    await chromium.close();
    throw error;
  }
}
