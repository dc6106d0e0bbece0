import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { type RunningServer, type ServerOptions, startServer } from "../../src/server/start.ts";
import { callApi } from "../../src/server/testing/client.ts";
import { ensureChromium } from "../../src/worlds/live/chromium.ts";

export interface Workbench {
  /** A temporary folder, removed on `close`. */
  workspace: string;
  server: RunningServer;
  browser: Browser;
  /** Uncaught errors and content security violations of every page so far. */
  errors: string[];
  /** A page with its own cookies and storage, at a route such as `#/runs`. */
  open(route?: string, options?: BrowserContextOptions): Promise<Page>;
  /** Calls the API with the token. A body is posted as JSON. */
  api(path: string, body?: unknown): Promise<Response>;
  /** Starts a new server on the same workspace, with a new address. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

/** A real server on an empty workspace, and Chromium to look at it. It serves the built UI. Share one in a file. */
export async function startWorkbench(options: Pick<ServerOptions, "uiDir" | "bundled"> = {}): Promise<Workbench> {
  const workspace = mkdtempSync(join(tmpdir(), "sluice-workbench-"));
  const serve = () => startServer({ ...options, port: 0, workspace });
  const browser = await chromium.launch({ executablePath: await ensureChromium(console.error) });
  const workbench: Workbench = {
    workspace,
    browser,
    server: await serve(),
    errors: [],
    async open(route = "", contextOptions = {}) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...contextOptions });
      page.on("pageerror", (error) => workbench.errors.push(error.message));
      page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) workbench.errors.push(message.text());
      });
      await page.goto(workbench.server.url + route);
      return page;
    },
    api: (path, body) => callApi(workbench.server, path, body),
    async restart() {
      await workbench.server.close();
      workbench.server = await serve();
    },
    async close() {
      await browser.close();
      await workbench.server.close();
      rmSync(workspace, { recursive: true, force: true });
    },
  };
  return workbench;
}
