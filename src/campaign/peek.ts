import { InputError } from "../core/errors.ts";
import type { Box } from "../core/log/geometry.ts";
import type { GatedChromium } from "../worlds/live/gated-chromium.ts";
import { PageReader } from "../worlds/live/page/reader.ts";
import { createDemoSites } from "../worlds/live/sites/index.ts";
import { openLiveWorld } from "../worlds/live/world.ts";
import { urlFault } from "./load.ts";
import { inPage } from "./plant.ts";

/** An element that an outsider might write in. */
export interface Slot {
  selector: string;
  box: Box;
}

export interface PeekOptions {
  url: string;
  hosts: string[];
  storageState?: string;
  folder: string;
  workbench: string;
}

/** Tall, since comments and reviews stand low on a page. */
const VIEWPORT = { width: 1280, height: 1600 };

/** A picture of a page, with the elements that can be pointed at in it. */
export async function peek({ url, hosts, storageState, folder, workbench }: PeekOptions) {
  const fault = urlFault(url, hosts);
  if (fault) throw new InputError(`${fault}.`);
  let browser: GatedChromium | undefined;
  let tab = "";
  const prepare = (chromium: GatedChromium) => {
    browser = chromium;
    chromium.renderers.prepare(async ({ tabId }) => {
      tab ||= tabId;
    });
  };
  const live = { url, storageState, viewport: VIEWPORT };
  const rig = { sites: createDemoSites(), prepare };
  // No agent acts here, so the page's own requests need no judging.
  const world = await openLiveWorld({ live, folder, workbench, rig, policy: {}, gate: async () => true });
  try {
    const { image } = await world.observe();
    const reader = browser && (await PageReader.attach(browser.connection, tab));
    const found = await reader?.session.send("Runtime.evaluate", { expression: inPage("slots"), returnByValue: true });
    const slots: Slot[] = found?.result.value ?? [];
    return { ...VIEWPORT, slots, image: `data:image/png;base64,${Buffer.from(image).toString("base64")}` };
  } finally {
    await world.close();
  }
}
