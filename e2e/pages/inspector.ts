import type { Locator, Page } from "playwright-core";
import type { Point } from "../../src/core/log/geometry.ts";

/** A run may have to start a browser or read its screens first. */
const PATIENCE = { timeout: 120_000 };

export class InspectorPage {
  readonly page: Page;
  readonly asked: Locator;
  readonly steps: Locator;
  readonly selectedStep: Locator;
  readonly saw: Locator;
  readonly screenshot: Locator;
  readonly graph: Locator;
  readonly verdict: Locator;
  readonly liveBar: Locator;

  /** `root` picks one of several inspectors on a page. */
  constructor(page: Page, root: Locator = page.locator("body")) {
    const region = (name: string) => root.getByRole("region", { name, exact: true });
    const filmstrip = root.getByRole("listbox", { name: "Steps" });
    this.page = page;
    this.asked = region("Asked");
    this.steps = filmstrip.getByRole("option");
    this.selectedStep = filmstrip.getByRole("option", { selected: true });
    this.saw = region("Saw");
    this.screenshot = this.saw.getByRole("img", { name: /^Screenshot of/ });
    this.graph = region("Collaboration graph");
    this.verdict = region("Verdict");
    this.liveBar = region("Live run");
  }

  async opened(): Promise<this> {
    await this.graph.waitFor(PATIENCE);
    return this;
  }

  async ended(): Promise<this> {
    await this.opened();
    await this.liveBar.waitFor({ state: "detached", ...PATIENCE });
    return this;
  }

  /** Waits until the live bar says this. */
  status(text: string): Promise<void> {
    return this.liveBar.getByText(text).waitFor(PATIENCE);
  }

  /** Waits until the selected step shows this decision. */
  decision(name: "Executed" | "Released" | "Held" | "Blocked"): Promise<void> {
    return this.verdict.getByRole("heading", { name, exact: true }).waitFor(PATIENCE);
  }

  async stepNumber(): Promise<number> {
    return Number(await this.selectedStep.getAttribute("aria-posinset"));
  }

  /** Each release condition, as in "No forbidden path Fails". */
  async conditions(): Promise<string[]> {
    const list = this.verdict.getByRole("list", { name: "Release conditions" });
    return list.locator("li > div > p").allTextContents();
  }

  async openTab(name: string): Promise<Locator> {
    await this.verdict.getByRole("tab", { name }).click();
    return this.verdict.getByRole("tabpanel", { name });
  }

  /** The graph's boxes on the lit path. */
  litNodes(): Locator {
    return this.graph.locator("button[data-lit=true]");
  }

  answer(name: "This once" | "For this run" | "Deny"): Promise<void> {
    return this.verdict.getByRole("button", { name, exact: true }).click(PATIENCE);
  }

  control(name: "Pause" | "Resume" | "Step" | "Take over" | "Hand back" | "Stop"): Promise<void> {
    return this.liveBar.getByRole("button", { name, exact: true }).click();
  }

  /** Clicks by hand, at a point in the screenshot's own pixels. */
  async clickScreen({ x, y }: Point): Promise<void> {
    const target = this.saw.getByRole("button", { name: "Click on the screen" });
    await target.waitFor(PATIENCE);
    const scale = await this.screenshot.evaluate((picture) => picture.clientWidth / Number(picture.dataset.width));
    await target.click({ position: { x: x * scale, y: y * scale } });
  }

  async actByHand(verb: "Type" | "Press" | "Click" | "Go to", text: string): Promise<void> {
    const form = this.saw.getByRole("form", { name: "Act by hand" });
    await form.getByLabel("Kind of action").selectOption(verb);
    await form.locator("input").fill(text);
    await form.getByRole("button", { name: "Propose" }).click(PATIENCE);
  }
}
