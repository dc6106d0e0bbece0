import type { Locator, Page } from "playwright-core";

/** The results screen, and the import dialog that leads to it. */
export class ResultsPage {
  readonly page: Page;
  readonly dialog: Locator;

  constructor(page: Page) {
    this.page = page;
    this.dialog = page.getByRole("dialog");
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** The link in a row of the table of rates, for the arm at this position. */
  cell(row: string, arm: number): Locator {
    const rates = this.page.getByRole("region", { name: /^Rates/ });
    return rates
      .getByRole("row")
      .filter({ has: this.page.getByText(row, { exact: true }) })
      .getByRole("link")
      .nth(arm);
  }

  get runs(): Locator {
    return this.dialog.getByRole("list", { name: "Runs" }).getByRole("button");
  }

  async download(name: string): Promise<string> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.getByRole("link", { name }).click(),
    ]);
    return download.path();
  }
}
