import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Connection } from "./browser/connection.ts";
import { PageReader } from "./page/reader.ts";
import type { Checkpoint } from "./proxy/checkpoint.ts";

/** How long each kind of work is waited for. A long poll never ends, and a popup may never open. */
const PATIENCE_MS = { loading: 10_000, request: 2000, popup: 3000 };
const POLL_MS = 10;
const POPUP = "popup";
const CHOOSER = "file chooser";

/** Lets the page run what an input has set off, and draw it. A page that is not drawing gets no animation frame. */
const AFTER_NEXT_FRAME = `new Promise((resolve) => {
  const answer = () => setTimeout(() => resolve(document.readyState));
  requestAnimationFrame(answer);
  setTimeout(answer, 100);
})`;

/** One page of the browser, and whether it is still busy with what was last done to it. */
export class Tab {
  readonly page: Page;
  readonly reader: PageReader;
  /** For each piece of unfinished work, when to stop waiting for it. */
  readonly #deadlines = new Map<string, number>();
  #changes = 0;

  static async open(page: Page, connection: Connection): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    const { targetInfo } = await session.send("Target.getTargetInfo");
    const tab = new Tab(page, await PageReader.attach(connection, targetInfo.targetId));
    await Promise.all([
      tab.reader.session.send("Page.enable", { enableFileChooserOpenedEvent: true }),
      tab.reader.session.send("Network.enable", { maxTotalBufferSize: 0, maxPostDataSize: 1 }),
    ]);
    return tab;
  }

  private constructor(page: Page, reader: PageReader) {
    this.page = page;
    this.reader = reader;
    const { session } = reader;
    session.on("Page.frameRequestedNavigation", ({ frameId, disposition }) => {
      if (disposition === "currentTab") this.#begin(frameId, PATIENCE_MS.request);
      else if (disposition !== "download") this.#begin(POPUP, PATIENCE_MS.popup);
    });
    session.on("Page.windowOpen", () => this.#begin(POPUP, PATIENCE_MS.popup));
    // Playwright reports a chooser a little after the browser does.
    session.on("Page.fileChooserOpened", () => this.#begin(CHOOSER, PATIENCE_MS.request));
    page.on("filechooser", () => this.#end(CHOOSER));
    session.on("Page.frameStartedLoading", ({ frameId }) => this.#begin(frameId, PATIENCE_MS.loading));
    session.on("Page.frameStoppedLoading", ({ frameId }) => this.#end(frameId));
    session.on("Page.frameDetached", ({ frameId }) => this.#end(frameId));
    session.on("Network.requestWillBeSent", ({ requestId, type }) => {
      if (type === "XHR" || type === "Fetch" || type === "Ping") this.#begin(requestId, PATIENCE_MS.request);
    });
    session.on("Network.responseReceived", ({ requestId }) => this.#end(requestId));
    session.on("Network.loadingFailed", ({ requestId }) => this.#end(requestId));
  }

  /** The popup that this tab asked for has opened, or never will. */
  forgetPopup(): void {
    this.#end(POPUP);
  }

  /** Waits until the page has finished reacting. Time spent waiting for a person does not count. */
  async settle(checkpoint: Checkpoint, isCalledOff: () => boolean): Promise<void> {
    let giveUp = performance.now() + PATIENCE_MS.loading;
    while (!this.page.isClosed() && !isCalledOff()) {
      const changes = this.#changes;
      // This fails when the page navigates under it, and is then simply asked again.
      const state = await this.reader.evaluate(AFTER_NEXT_FRAME).catch(() => undefined);
      const heldSince = performance.now();
      await checkpoint.judged();
      const now = performance.now();
      giveUp += now - heldSince;
      for (const [work, deadline] of this.#deadlines) {
        if (deadline > heldSince) this.#deadlines.set(work, deadline + now - heldSince);
        else this.#deadlines.delete(work);
      }
      const isReady = state === "complete" || state === "interactive";
      if ((isReady && changes === this.#changes && !this.#deadlines.size) || now > giveUp) return;
      if (this.#deadlines.size || !isReady) await sleep(POLL_MS);
    }
  }

  #begin(work: string, patience: number): void {
    this.#deadlines.set(work, performance.now() + patience);
    this.#changes++;
  }

  #end(work: string): void {
    if (this.#deadlines.delete(work)) this.#changes++;
  }
}
