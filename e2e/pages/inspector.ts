import type { Locator, Page } from "playwright-core";
import type { Box, Point } from "../../src/core/log/geometry.ts";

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
    // A search by role reads the whole page, which is too slow for a test that takes hundreds of steps.
    const region = (name: string) => root.locator(`section[aria-label="${name}"]`);
    const filmstrip = root.locator("[role=listbox][aria-label=Steps]");
    this.page = page;
    this.asked = region("Asked");
    this.steps = filmstrip.getByRole("option");
    this.selectedStep = filmstrip.locator("[role=option][aria-selected=true]");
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

  /** Opens another run, without loading the page again. */
  async switchTo(id: string): Promise<void> {
    await this.page.evaluate(async (hash) => {
      const steps = () => document.querySelector("[role=listbox][aria-label=Steps]");
      const before = steps();
      location.assign(hash);
      while (!steps() || steps() === before) await new Promise(requestAnimationFrame);
    }, `#/run/${id}`);
  }

  /** Presses a key that moves the selection, and returns the number of the step that it lands on. */
  async stepAfter(key: string): Promise<number> {
    await this.page.keyboard.press(key);
    return this.stepNumber();
  }

  /** Steps from the last step to the first, and tells what each showed, by its number. It runs in the page, for speed. */
  walkBack(): Promise<Record<number, { conditions: string[]; isPathLit: boolean; isStepLit: boolean }>> {
    return this.page.evaluate(async () => {
      const shown: Awaited<ReturnType<InspectorPage["walkBack"]>> = {};
      for (let key = "End"; !shown[1]; key = "ArrowLeft") {
        window.dispatchEvent(new KeyboardEvent("keydown", { key }));
        let [row, box]: (Element | null)[] = [];
        const deadline = Date.now() + 30_000;
        do {
          if (Date.now() > deadline)
            throw new Error(`${document.title}: ${key} shows no new step, or not in the graph.`);
          await new Promise((resolve) => setTimeout(resolve));
          row = document.querySelector("[role=option][aria-selected=true]");
          box = document.querySelector(".react-flow__node button[aria-current=true]");
        } while (!row || !box || Number(row.ariaPosInSet) in shown);
        const conditions = document.querySelectorAll("[aria-label='Release conditions'] li > div > p");
        shown[Number(row.ariaPosInSet)] = {
          conditions: [...conditions].map(({ textContent }) => textContent),
          isPathLit: document.querySelector("button[data-lit=true]") !== null,
          isStepLit: box.matches("[data-lit=true]"),
        };
      }
      return shown;
    });
  }

  /** Goes to the source of the selected stop. Returns where it is marked. */
  async markedSource(): Promise<Box> {
    await this.verdict.locator("button:has(svg[aria-label^='The source'])").dispatchEvent("click");
    return this.markOnScreenshot();
  }

  /** Where the source is marked, in the screenshot's own pixels. */
  markOnScreenshot(): Promise<Box> {
    return this.saw.locator("button[aria-label^='Region: Source']").evaluate((region): Box => {
      const picture = region.parentElement?.querySelector("canvas") as HTMLCanvasElement;
      const [mark, frame] = [region.getBoundingClientRect(), picture.getBoundingClientRect()];
      const scale = Number(picture.dataset.width) / frame.width;
      return [(mark.x - frame.x) * scale, (mark.y - frame.y) * scale, mark.width * scale, mark.height * scale];
    });
  }

  /** Whatever the inspector writes on top of the screenshot. */
  wordsOverScreenshot(): Promise<string> {
    return this.saw.locator("div:has(> canvas)").innerText();
  }

  /** Each release condition, as in "No forbidden path Fails". */
  async conditions(): Promise<string[]> {
    const list = this.verdict.locator("ul[aria-label='Release conditions']");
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
