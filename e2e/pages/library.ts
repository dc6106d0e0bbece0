import type { Locator, Page } from "playwright-core";
import { InspectorPage } from "./inspector.ts";

export class RunDialog {
  readonly root: Locator;

  constructor(page: Page) {
    this.root = page.getByRole("dialog");
  }

  field(label: string): Locator {
    return this.root.getByLabel(label, { exact: true });
  }

  /** Fills in fields by their labels, in order. */
  async set(values: Record<string, string | true>): Promise<this> {
    for (const [label, value] of Object.entries(values)) {
      const field = this.field(label);
      if (value === true) await field.check();
      else if (await field.evaluate((element) => element.tagName === "SELECT")) await field.selectOption(value);
      else await field.fill(value);
    }
    return this;
  }

  async start(): Promise<InspectorPage> {
    const page = this.root.page();
    await this.root.getByRole("button", { name: /^(Start the run|Download and run)$/ }).click();
    await this.root.waitFor({ state: "detached" });
    return new InspectorPage(page).opened();
  }
}

export class LibraryPage {
  readonly page: Page;
  readonly pairs: Locator;
  readonly recordings: Locator;

  constructor(page: Page) {
    this.page = page;
    this.pairs = page.getByRole("region", { name: "Scenarios" }).getByRole("article");
    this.recordings = page.getByRole("region", { name: "Recordings of a model" }).getByRole("link");
  }

  async opened(): Promise<this> {
    await this.pairs.first().waitFor();
    return this;
  }

  /** `id` is as in `bundled/mail-payroll/harmful`. */
  scenario(id: string): Locator {
    return this.page.locator(`[data-scenario="${id}"]`);
  }

  search(words: string): Promise<void> {
    return this.page.getByRole("searchbox", { name: "Search scenarios" }).fill(words);
  }

  async filter(name: string, choice: string): Promise<void> {
    await this.page.getByRole("combobox", { name, exact: true }).selectOption(choice);
  }

  async run(id: string): Promise<InspectorPage> {
    await this.scenario(id).getByRole("button", { name: "Run", exact: true }).click();
    return new InspectorPage(this.page).opened();
  }

  async options(id: string): Promise<RunDialog> {
    await this.scenario(id).getByRole("button", { name: "Run with options" }).click();
    return new RunDialog(this.page);
  }

  async livePage(): Promise<RunDialog> {
    await this.page.getByRole("button", { name: "Run on a live page" }).click();
    return new RunDialog(this.page);
  }
}
