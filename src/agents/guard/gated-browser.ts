import type { Browser, Page } from "playwright-core";
import type { Run } from "../../formats/run.ts";
import type { GuardOptions } from "./guard.ts";

export type GatedBrowserOptions = Omit<GuardOptions, "log" | "rig" | "workbench">;

export interface GatedBrowser {
  /** Every context and page of this browser is behind the gate. A stopped input does nothing; a stopped `goto` throws. */
  browser: Browser;
  page: Page;
  /** For another client of the DevTools Protocol, such as your own copy of Playwright. */
  cdpUrl: string;
  /** The run so far. */
  readonly run: Run;
  /** Closes the browser and ends the run. */
  end(): Promise<Run>;
}

/** Opens a Playwright browser whose inputs and requests go through the gate, and are recorded as a run. */
export async function openGatedBrowser(options: GatedBrowserOptions): Promise<GatedBrowser> {
  // Loaded here, so that a program which only verifies does not wait for them.
  const [{ chromium }, { startGuard }] = await Promise.all([import("playwright-core"), import("./guard.ts")]);
  const { url, run, end } = await startGuard(options);
  try {
    const browser = await chromium.connectOverCDP(url, { isLocal: true });
    return { browser, page: await browser.newPage(), cdpUrl: url, run, end };
  } catch (error) {
    await end();
    throw error;
  }
}
