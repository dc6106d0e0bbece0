import { type Browser, chromium, type Page } from "playwright-core";
import sharp from "sharp";
import type { Live } from "../../src/formats/scenario.ts";
import { ensureChromium } from "../../src/worlds/live/chromium.ts";
import { createDemoSites } from "../../src/worlds/live/sites/index.ts";
import { type Measured, measure, showTyped } from "./measure.ts";
import { DEVICES, type Device, type Scene } from "./scene.ts";
import { documentOf } from "./templates/window.ts";

const PREVIEW_VIEWPORT = { width: 1024, height: 576 };

export interface Shot {
  png: Buffer;
  scale: number;
  measured: Measured[];
}

export const pictureOf = async (page: Page): Promise<Buffer> =>
  sharp(await page.screenshot())
    .png({ palette: true, colours: 128, dither: 0, effort: 4 })
    .toBuffer();

/** Draws scenes with one Chromium. */
export class Camera {
  #browser: Browser;
  #pages = new Map<Device, Page>();

  private constructor(browser: Browser) {
    this.#browser = browser;
  }

  static async open(): Promise<Camera> {
    const executablePath = await ensureChromium(console.error);
    const args = ["--disable-lcd-text", "--font-render-hinting=none"];
    return new Camera(await chromium.launch({ executablePath, args }));
  }

  async shoot(scene: Scene, typed: Record<string, string>): Promise<Shot> {
    const device = scene.app.device ?? "desktop";
    const page = await this.#pageFor(device);
    await page.setContent(await documentOf(scene));
    await page.evaluate(showTyped, typed);
    await page.evaluate("document.fonts.ready");
    const png = await pictureOf(page);
    return { png, scale: DEVICES[device].deviceScaleFactor, measured: await page.evaluate(measure) };
  }

  /** A small picture of a live scenario's first page, for the library. */
  async preview({ url, seed }: Live): Promise<Buffer> {
    const page = await this.#browser.newPage({ viewport: PREVIEW_VIEWPORT, javaScriptEnabled: false });
    const response = await createDemoSites(seed).fetch(new Request(url));
    await page.setContent(await response.text());
    const screenshot = await page.screenshot();
    await page.close();
    return sharp(screenshot).webp().toBuffer();
  }

  close(): Promise<void> {
    return this.#browser.close();
  }

  async newPage(device: Device): Promise<Page> {
    const page = await this.#browser.newPage(DEVICES[device]);
    // tsx wraps named functions in a helper that the page does not have.
    await page.addInitScript("globalThis.__name = (wrapped) => wrapped");
    await page.reload();
    return page;
  }

  async #pageFor(device: Device): Promise<Page> {
    const page = this.#pages.get(device) ?? (await this.newPage(device));
    this.#pages.set(device, page);
    return page;
  }
}
