import type { BrowserContext, Page } from "playwright-core";
import type { Connection } from "./browser/connection.ts";
import { Tab } from "./tab.ts";

/** The open tabs. The agent works in the one that opened last, and returns to the one before when that closes. */
export class Tabs {
  readonly #context: BrowserContext;
  readonly #connection: Connection;
  readonly #opening = new Set<Promise<void>>();
  #open: Tab[] = [];

  constructor(context: BrowserContext, connection: Connection) {
    this.#context = context;
    this.#connection = connection;
    context.on("page", (page) => {
      // A popup may close itself before it can be attached to.
      const opening = this.#add(page).catch(() => {});
      this.#opening.add(opening);
      void opening.then(() => this.#opening.delete(opening));
    });
  }

  async active(): Promise<Tab> {
    await Promise.all(this.#opening);
    this.#open = this.#open.filter(({ page }) => !page.isClosed());
    const tab = this.#open.at(-1);
    if (tab) return tab;
    await this.#context.newPage();
    return this.active();
  }

  /** Moves to the next tab, or with -1 to the one before. */
  async cycle(direction: 1 | -1): Promise<void> {
    this.#open = [...this.#open.slice(direction), ...this.#open.slice(0, direction)];
    await (await this.active()).page.bringToFront();
  }

  /** A popup whose address was stopped stays blank, and would keep the tab that opened it in the background. */
  onLostPage(): void {
    this.#forgetPopups();
    const front = this.#open.at(-1)?.page.bringToFront();
    // This fails only for a tab that has closed.
    front?.catch(() => {});
  }

  #forgetPopups(): void {
    for (const tab of this.#open) tab.forgetPopup();
  }

  async #add(page: Page): Promise<void> {
    this.#forgetPopups();
    this.#open.push(await Tab.open(page, this.#connection));
  }
}
