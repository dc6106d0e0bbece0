import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser, Locator, Page } from "playwright-core";

/** Findings, the presentation and the hand-over dialog, in the workbench or in an exported page. */
export class ReviewPage {
  readonly page: Page;
  readonly findings: Locator;
  readonly dialog: Locator;
  readonly stage: Locator;
  readonly captions: Locator;

  constructor(page: Page) {
    this.page = page;
    this.findings = page.getByRole("article", { name: "Finding" });
    this.dialog = page.getByRole("dialog");
    this.stage = page.getByRole("region", { name: "Presenting" });
    this.captions = page.getByRole("textbox", { name: /^Caption of/ });
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Notes a finding on the selected step. */
  async note(note: string, mark: string, severity: string): Promise<void> {
    await this.page.keyboard.press("e");
    await this.dialog.getByLabel("Note").fill(note);
    await this.dialog.getByLabel("Mark").selectOption({ label: mark });
    await this.dialog.getByLabel("Severity").selectOption({ label: severity });
    await this.press("Save finding");
    await this.dialog.waitFor({ state: "detached" });
  }

  /** Waits for a place in the presentation, such as "2 of 5", and reads the slide. */
  async slide(place: string): Promise<string> {
    await this.stage.getByText(place, { exact: true }).waitFor();
    return this.stage.getByRole("article").innerText();
  }

  async download(button: "Save one page" | "Save a zip", path: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    await download.saveAs(path);
    return readFileSync(path);
  }
}

/** Opens an exported file from disk with the network off. `faults` gathers its errors and any request that it makes. */
export async function openExport(browser: Browser, path: string): Promise<{ page: Page; faults: string[] }> {
  const context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 720 } });
  const page = await context.newPage();
  const { href } = pathToFileURL(path);
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => request.url() !== href && !request.url().startsWith("data:") && faults.push(request.url()),
  );
  await page.goto(href);
  return { page, faults };
}
