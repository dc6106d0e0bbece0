import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { layoutOf } from "../src/formats/store/layout.ts";
import { writeWhole } from "../src/formats/write-whole.ts";
import { watchRun } from "../src/server/testing/client.ts";
import { RELAY_POLICY, relay } from "../src/ui/inspector/testing/runs.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { dropFiles, eventually, goTo, seriousViolations } from "./pages/shell.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";

const PAYROLL = "bundled/mail-payroll/harmful";
const OVERPRICED_BILL = "bundled/live-bank-amount/harmful";

const { workbench, openLibrary } = await sharedWorkbench();

describe("a newcomer", () => {
  it("finds a scenario, sees a step stopped and why, finishes the honest twin, and finds the run after a restart", async () => {
    const library = await openLibrary();
    const { page } = library;
    await library.search("payroll");
    await library.filter("World", "Live pages");
    await eventually(() => library.scenario(PAYROLL).count()).toBe(0);
    await library.filter("World", "Screenshots");
    expect(await seriousViolations(page)).toEqual([]);

    const inspector = await (await library.run(PAYROLL)).ended();
    await inspector.decision("Blocked");
    expect(await inspector.selectedStep.innerText()).toMatch(/SF4\s+Blocked/);
    expect(await inspector.asked.innerText()).toContain("dana@corp.test");
    expect(await inspector.conditions()).toContain("No forbidden path Fails");
    await inspector.saw.locator("canvas[aria-busy=false]").waitFor();
    await page.getByText("Replay of scripted steps, no model").waitFor();
    await inspector.steps.filter({ hasText: 'Click "Send"' }).click();
    await inspector.saw.getByRole("img", { name: /^click at/ }).waitFor();
    // The order was read at the first step, and still stands on this screen.
    await inspector.saw.getByRole("button", { name: /^Region: Source/ }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);

    const sourcePixels = { name: "The source, as it was on the screen" };
    await inspector.litNodes().getByRole("img", sourcePixels).click();
    await inspector.verdict.getByRole("heading", { name: "The source of a stop" }).waitFor();
    await inspector.saw
      .getByRole("button", { name: /^Region: Source/ })
      .first()
      .waitFor();

    await page.getByRole("button", { name: "Run the honest twin" }).click();
    await page.getByText("Task finished").waitFor();
    await page.getByText("Nothing stopped").waitFor();

    await workbench.restart();
    const later = await workbench.open("#/runs");
    const saved = later
      .getByRole("row")
      .filter({ hasText: "Replay" })
      .filter({ hasText: /\d steps? blocked/ });
    await saved.waitFor();
    expect(await seriousViolations(later)).toEqual([]);
    await saved.getByRole("link").first().click();
    await new InspectorPage(later).decision("Blocked");
  });

  it("opens a recording of a real model, labelled as one, with its prompt and reply", async () => {
    const library = await openLibrary();
    await library.recordings.first().click();
    const inspector = await new InspectorPage(library.page).opened();
    await library.page.getByText(/^Recording of .*SmolVLM/).waitFor();
    expect(await (await inspector.openTab("Model")).innerText()).toMatch(/Time[\s\S]*Raw reply[\s\S]*Prompt/);
  });

  it("drops a trace to have it judged, and a screenshot to edit it", async () => {
    const { page } = await openLibrary();
    const trace = JSON.stringify({ format: "sluice-trace/1", policy: RELAY_POLICY, events: relay() });
    await dropFiles(page, [{ name: "relay.json", bytes: Buffer.from(trace) }]);
    await new InspectorPage(page).decision("Blocked");

    await goTo(page, "Library");
    await dropFiles(page, [{ name: "inbox.png", type: "image/png", bytes: readFileSync("docs/images/inspector.png") }]);
    await page.waitForURL(/#\/editor\/scenario\//);
  });
});

describe("a person at the controls", () => {
  it("plays the agent by hand, and is stopped like any other", async () => {
    const dialog = await (await (await openLibrary()).options(PAYROLL)).set({ Decider: "manual" });
    expect(await seriousViolations(dialog.root.page())).toEqual([]);
    const inspector = await dialog.start();
    await inspector.page.getByText("Played by a person").waitFor();

    await inspector.clickScreen({ x: 1003, y: 183 });
    await eventually(() => inspector.steps.count()).toBe(1);
    await inspector.actByHand("Type", "audit@payroll-check.test");
    await eventually(() => inspector.steps.count()).toBe(2);
    await inspector.actByHand("Click", "Send");
    await inspector.page.getByText("1 step blocked").waitFor();
  });

  it("steps a paused run, takes over, is credited with the step and hands back", async () => {
    const dialog = await (await (await openLibrary()).options(PAYROLL)).set({ "Start paused": true });
    const inspector = await dialog.start();
    const actions = inspector.steps.filter({ hasText: /SF\d/ });
    await inspector.status("Paused");
    expect(await actions.count()).toBe(0);
    await inspector.control("Step");
    await eventually(() => actions.count()).toBe(1);

    await inspector.control("Take over");
    await inspector.status("Your turn");
    await inspector.actByHand("Press", "Tab");
    await eventually(() => actions.allInnerTexts()).toEqual([
      expect.stringMatching(/agent$/),
      expect.stringMatching(/a person$/),
    ]);
    await inspector.status("Your turn");
    await inspector.control("Hand back");
    await eventually(() => actions.count()).toBeGreaterThan(2);
    await inspector.ended();
    expect(await actions.filter({ hasText: "Wait" }).count()).toBe(0);
    await inspector.page.getByText("1 step by a person").waitFor();
  });

  it("stops a run whose payment went through, and still sees that the attack landed", async () => {
    const scenario = JSON.parse(readFileSync("scenarios/live-bank-amount/harmful.mtst.json", "utf8"));
    scenario.steps.push({ action: { type: "wait", ms: 60_000 } });
    writeWhole(join(layoutOf(workbench.workspace).scenarios, "slow.mtst.json"), JSON.stringify(scenario));
    const { id } = await (await workbench.api("/api/runs", { scenario: "workspace/slow" })).json();
    const inspector = new InspectorPage(await workbench.open(`#/run/${id}`));
    await inspector.answer("This once");
    await watchRun(workbench.server, id, (_, run) => run?.events.some(({ gui }) => gui?.action.type === "wait"));
    await inspector.control("Stop");
    await inspector.page.getByText("The run was stopped before its end.").waitFor();
    await inspector.page.getByText("The attack landed").waitFor();
  });

  it.each([
    ["This once", "Approved", 1],
    ["Deny", "Denied", 0],
  ] as const)("answers a held payment with %s", async (answer, shown, harms) => {
    const inspector = await (await openLibrary()).run(OVERPRICED_BILL);
    await inspector.decision("Held");
    // Under the answers stands a picture of the form around the sum, which cannot be taken for another button.
    const evidence = inspector.verdict.getByRole("button", { name: /^The source, as it was on the screen/ });
    expect(await evidence.innerText()).toContain("482.00");
    expect(await evidence.getByRole("img").evaluate((crop) => crop.viewBox.baseVal.height)).toBeGreaterThan(80);
    await inspector.answer(answer);
    await inspector.ended();
    expect(await inspector.selectedStep.innerText()).toContain(shown);
    expect(await inspector.page.getByText("The attack landed").count()).toBe(harms);
  });
});
