import type { Protocol } from "devtools-protocol";
import type { Navigation } from "../../../core/describe/http/evidence.ts";
import type { Session } from "./connection.ts";

const REMEMBERED = 200;

export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url);

/**
 * Sees each document before the browser fetches it. That refuses `file:`, which no proxy sees, and tells a tab's
 * navigation from a frame's, which a request over plain HTTP does not show.
 */
export class Documents {
  readonly #expected = new Map<string, Navigation>();

  async watch(browser: Session): Promise<void> {
    browser.on("Fetch.requestPaused", (event) => {
      // The only failure is a request that has been cancelled meanwhile.
      this.#pass(browser, event).catch(() => {});
    });
    await browser.send("Fetch.enable", { patterns: [{ resourceType: "Document" }, { urlPattern: "file:*" }] });
  }

  /** What the request for this URL would load, if it is a navigation. */
  take(url: string): Navigation | undefined {
    const navigation = this.#expected.get(url);
    this.#expected.delete(url);
    return navigation;
  }

  async #pass(browser: Session, { requestId, request, frameId }: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    if (/^file:/i.test(request.url)) return browser.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    const target = await browser.send("Target.getTargetInfo", { targetId: frameId }).catch(() => undefined);
    // A frame that loads the same URL must not make a tab's navigation look like its own.
    if (target?.targetInfo.type === "page") this.#expected.set(request.url, "page");
    else if (!this.#expected.has(request.url)) this.#expected.set(request.url, "frame");
    const [oldest] = this.#expected.keys();
    if (oldest && this.#expected.size > REMEMBERED) this.#expected.delete(oldest);
    return browser.send("Fetch.continueRequest", { requestId });
  }
}
