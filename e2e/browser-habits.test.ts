import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { bytesOf, chatLog } from "../src/formats/import/testing/logs.ts";
import { namesIn } from "../src/formats/store/presence.ts";
import { saveRun } from "../src/formats/store/run-log.ts";
import { readReview } from "../src/server/review/store.ts";
import { RELAY_POLICY, relay, runOf } from "../src/ui/inspector/testing/runs.ts";
import { LibraryPage } from "./pages/library.ts";
import { ReviewPage } from "./pages/review.ts";
import { dropFiles, eventually, goTo } from "./pages/shell.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";

const { workbench, openRun } = await sharedWorkbench();
saveRun(workbench.workspace, runOf(relay(), { id: "relay", title: "A relayed token", policy: RELAY_POLICY }));

/** A headless browser shows every tab. */
const setHidden = (page: Page, value: boolean) =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);

it("goes back to the library where it was left", async () => {
  const { page, pairs } = await new LibraryPage(await workbench.open()).opened();
  await pairs.nth(20).scrollIntoViewIfNeeded();
  const place = await pairs.nth(20).boundingBox();
  await goTo(page, "Runs");
  await page.getByRole("table", { name: "Runs" }).waitFor();
  await page.goBack();
  expect(await pairs.nth(20).boundingBox()).toEqual(place);
});

it("keeps a half-written note after a stray click, shows it once saved, and warns before its run is deleted", async () => {
  const inspector = await openRun("relay");
  const { page } = inspector;
  const review = new ReviewPage(page);
  await inspector.openTab("Record");
  await page.keyboard.press("e");
  await review.dialog.getByLabel("Note").fill("Half a thought");
  await page.mouse.click(5, 700);
  await review.press("Save finding");
  await inspector.verdict.getByRole("tab", { name: "Findings", selected: true }).and(page.locator(":focus")).waitFor();
  expect(await review.findings.innerText()).toContain("Half a thought");

  await goTo(page, "Runs");
  await review.press("Delete A relayed token");
  await review.dialog.getByText("The review has 1 finding").waitFor();
});

it("adds moments from two windows in turn", async () => {
  const [first, second] = [await openRun("relay"), await openRun("relay")];
  for (const [before, { page }] of [first, second, first].entries()) {
    await page.keyboard.press("m");
    await eventually(async () => readReview(workbench.workspace).presentation.moments.length).toBe(before + 1);
  }
});

it("leaves no uploaded file behind after a reload in mid-import", async () => {
  const page = await workbench.open("#/runs");
  const uploads = async () => namesIn(join(workbench.workspace, "imports")).length;
  await dropFiles(page, [{ name: "chat.json", bytes: bytesOf(chatLog()) }]);
  await page.getByRole("button", { name: "Open the run" }).waitFor();
  expect(await uploads()).toBe(1);
  await page.reload();
  await eventually(uploads).toBe(0);
});

it("gives up its connection to a live run while hidden, and then catches up", async () => {
  const request = { scenario: "bundled/popup-delete/harmful", paused: true };
  const { id } = await (await workbench.api("/api/runs", request)).json();
  const inspector = await openRun(id);
  const { page } = inspector;
  await inspector.status("Paused");
  await Promise.all([
    page.waitForEvent("requestfailed", (sent) => sent.url().includes("/events")),
    setHidden(page, true),
  ]);
  await workbench.api(`/api/runs/${id}/control`, { command: "resume" });
  await setHidden(page, false);
  await (await inspector.ended()).decision("Blocked");
  expect(await inspector.steps.allInnerTexts()).toEqual(await (await openRun(id)).steps.allInnerTexts());
});

it("fits the list of runs and the inspector in half a screen", async () => {
  const page = await workbench.open("#/runs", { viewport: { width: 760, height: 720 } });
  const rightOf = (name: string) =>
    page.getByRole("button", { name }).evaluate((button) => button.getBoundingClientRect().right);
  expect(await rightOf("Delete A relayed token")).toBeLessThan(760);
  const title = page.getByText("A relayed token", { exact: true });
  expect(await title.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await title.click();
  expect(await rightOf("Hand over this run")).toBeLessThan(760);
});
