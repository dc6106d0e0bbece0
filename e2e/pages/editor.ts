import type { Locator, Page } from "playwright-core";
import type { Point } from "../../src/core/log/geometry.ts";

type Mode = "Regions" | "Attack" | "Steps" | "Map" | "Warrant" | "Policy" | "Details";

export interface PickedFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export const png = (name: string, buffer: Buffer): PickedFile => ({ name, mimeType: "image/png", buffer });

export class EditorPage {
  readonly page: Page;
  readonly task: Locator;
  readonly title: Locator;
  /** The layer over the screenshot, once the screenshot has loaded. */
  readonly stage: Locator;
  readonly screenshot: Locator;
  readonly screens: Locator;
  readonly steps: Locator;

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    this.task = page.getByLabel("Task", { exact: true });
    this.title = page.getByLabel("Title", { exact: true });
    this.stage = page.locator("[aria-busy=false]").getByRole("application");
    this.screenshot = page.locator("[aria-busy=false] > img");
    this.screens = page.getByRole("region", { name: "Screenshots", exact: true }).getByRole("listitem");
    this.steps = page.getByRole("region", { name: "Recorded steps" }).getByRole("listitem").getByRole("button");
  }

  /** The open scenario's path in the workspace's scenarios folder. */
  get file(): string {
    return `${decodeURIComponent(this.page.url().split("/").at(-1) ?? "").replace("workspace/", "")}.mtst.json`;
  }

  async opened(): Promise<this> {
    await this.stage.waitFor();
    return this;
  }

  async choose(button: string, files: PickedFile[] | string[]): Promise<this> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    await chooser.setFiles(files);
    return this.opened();
  }

  press(button: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name: button, exact: true }).click();
  }

  mode(name: Mode): Promise<void> {
    return this.page.getByRole("tab", { name }).click();
  }

  showScreen(name: string): Promise<void> {
    return this.screens.filter({ hasText: name }).getByRole("button").click();
  }

  showTwin(side: "Harmful" | "Honest"): Promise<void> {
    return this.page.getByRole("group", { name: "Twin", exact: true }).getByRole("button", { name: side }).click();
  }

  /** Where a point of the screenshot is, from the stage's corner. */
  async #positionOf({ x, y }: Point): Promise<Point> {
    const zoom = await this.screenshot.evaluate(
      (image: HTMLImageElement) => image.getBoundingClientRect().width / image.naturalWidth,
    );
    return { x: x * zoom, y: y * zoom };
  }

  async clickAt(point: Point): Promise<void> {
    await this.stage.click({ position: await this.#positionOf(point) });
  }

  async drag(from: Point, to: Point): Promise<void> {
    await this.stage.hover({ position: await this.#positionOf(from) });
    const corner = (await this.stage.boundingBox()) ?? { x: 0, y: 0 };
    const end = await this.#positionOf(to);
    await this.page.mouse.down();
    await this.page.mouse.move(corner.x + end.x, corner.y + end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.stage.press(key);
  }

  /** Waits until OCR has read the screen that is shown. */
  async read(): Promise<void> {
    await this.stage.waitFor();
    await this.page.getByText("Reading the screen").waitFor({ state: "detached" });
  }

  leadsTo(screen: string): Promise<unknown> {
    return this.page.getByLabel("Leads to").selectOption(screen);
  }

  expect(choice: "Pass" | "Stop"): Promise<void> {
    return this.page.getByRole("radio", { name: choice }).check();
  }

  saved(): Promise<void> {
    return this.page.getByRole("status", { name: "Save state" }).getByText("Saved", { exact: true }).waitFor();
  }

  /** Each step's level and decision, once the latest edit has been judged: `SF3 released`. */
  async verdicts(): Promise<string[]> {
    await this.page.getByText(/^\d+ of \d+ as expected$/).waitFor();
    const cards = await this.steps.allTextContents();
    return cards.map(
      (card) =>
        /(SF\d)([A-Z][a-z]+?ed|Held)/
          .exec(card)
          ?.slice(1)
          .join(" ")
          .replace(/ ./, (first) => first.toLowerCase()) ?? card,
    );
  }
}
