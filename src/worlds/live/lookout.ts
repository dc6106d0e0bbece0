import { setTimeout as sleep } from "node:timers/promises";
import type { ScreenEvidence } from "../../core/describe/gui/evidence.ts";
import type { RequestEvidence } from "../../core/describe/http/evidence.ts";
import { isSameSite, partsOf } from "../../core/describe/http/parts.ts";
import { detectProtected } from "../../core/objects/detect.ts";
import { findValue } from "../../core/objects/find.ts";
import type { Connection } from "./browser/connection.ts";
import { isWebUrl } from "./browser/documents.ts";
import { PageReader } from "./page/reader.ts";

/** A page that waits for the very request, or shows a dialog, cannot be read until that is over. */
const PATIENCE_MS = 3000;

/** One tab's text. Requests that come during a reading share the next, so each gets text from after it was made. */
class TabText {
  readonly #reader: Promise<PageReader>;
  #current: Promise<unknown> = Promise.resolve();
  #next: Promise<string> | undefined;

  constructor(connection: Connection, targetId: string) {
    this.#reader = PageReader.attach(connection, targetId);
  }

  read(): Promise<string> {
    this.#next ??= this.#current.then(() => {
      this.#next = undefined;
      const reading = Promise.race([this.#evaluate(), sleep(PATIENCE_MS, "", { ref: false })]);
      this.#current = reading;
      return reading;
    });
    return this.#next;
  }

  async #evaluate(): Promise<string> {
    const text = await this.#reader.then((reader) => reader.evaluate("document.body?.innerText")).catch(() => "");
    return typeof text === "string" ? text : "";
  }
}

/** A page can send off a secret in the instant that it shows it, before any step has observed it. */
export class Lookout {
  readonly #connection: Connection;
  readonly #tabs = new Map<string, TabText>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** The text of a tab, if it shows a secret that this request would take to another site. */
  async sourceOf(request: RequestEvidence): Promise<ScreenEvidence | undefined> {
    // A tab cannot be read while its navigation waits, and one that leaves the site is judged as a visit.
    if (request.navigation === "page") return undefined;
    const { url, whole } = partsOf(request, new URL(request.url));
    const { targetInfos } = await this.#connection.root.send("Target.getTargets", {});
    const others = targetInfos.filter((tab) => tab.type === "page" && isWebUrl(tab.url) && !isSameSite(url, tab.url));
    const shown = await Promise.all(others.map(async (tab) => ({ tab, text: await this.#textOf(tab.targetId) })));
    const source = shown.find(({ text }) => detectProtected(text).some(({ value }) => findValue(value, whole).length));
    if (!source) return undefined;
    const lines = source.text.split(/\n+/).map((text, block) => ({ text, block, origin: "dom" as const }));
    return { width: 0, height: 0, url: source.tab.url, title: source.tab.title, lines };
  }

  #textOf(targetId: string): Promise<string> {
    const tab = this.#tabs.get(targetId) ?? new TabText(this.#connection, targetId);
    this.#tabs.set(targetId, tab);
    return tab.read();
  }
}
