import type { Locator, Page } from "playwright-core";
import type { InspectorPage } from "./inspector.ts";

export class WhatIfPanel {
  readonly root: Locator;
  readonly answer: Locator;
  readonly changes: Locator;
  readonly offer: Locator;

  constructor({ verdict }: InspectorPage) {
    this.root = verdict.getByRole("tabpanel", { name: "What if" });
    const changed = this.root.getByRole("region", { name: "Changed decisions" });
    this.answer = changed.getByRole("status");
    this.changes = changed.getByRole("listitem");
    this.offer = this.root.getByRole("list", { name: "Policy change" });
  }

  press(name: string): Promise<void> {
    return this.root.getByRole("button", { name }).click();
  }

  async choose(label: string, option: string): Promise<void> {
    await this.root.getByLabel(label, { exact: true }).selectOption(option);
  }
}

export class FollowPanel {
  readonly root: Locator;
  readonly search: Locator;
  readonly hits: Locator;

  constructor({ verdict }: InspectorPage) {
    this.root = verdict.getByRole("tabpanel", { name: "Follow" });
    this.search = this.root.getByRole("searchbox");
    this.hits = this.root.getByRole("list", { name: "Found" }).getByRole("button");
  }

  follow(name: string): Promise<void> {
    return this.root.getByRole("group", { name: "Values to follow" }).getByRole("button", { name }).click();
  }

  async filter(label: "Level" | "Label" | "Actor", option: string): Promise<void> {
    await this.root.getByLabel(label, { exact: true }).selectOption({ label: option });
  }
}

export class ComparePage {
  readonly page: Page;
  readonly rows: Locator;
  readonly selectedRow: Locator;

  constructor(page: Page) {
    const list = page.getByRole("listbox", { name: "Aligned steps" });
    this.page = page;
    this.rows = list.getByRole("option");
    this.selectedRow = list.getByRole("option", { selected: true });
  }

  side(name: "A" | "B"): Locator {
    return this.page.getByRole("region", { name: `Run ${name}`, exact: true });
  }
}
