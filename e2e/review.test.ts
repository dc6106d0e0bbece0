import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parseReview } from "../src/formats/review.ts";
import { findScenarios, loadScenario } from "../src/formats/scenario-file.ts";
import { saveRun } from "../src/formats/store/run-log.ts";
import { temporaryFolder } from "../src/formats/testing/folders.ts";
import { unpackZip } from "../src/formats/zip.ts";
import { imagesOf, PAGE_DATA } from "../src/review/handover.ts";
import { changeReview } from "../src/server/review/store.ts";
import { openWorkspace } from "../src/server/workspace/index.ts";
import { RELAY_POLICY, relay, runOf, TOKEN } from "../src/ui/inspector/testing/runs.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { openExport, ReviewPage } from "./pages/review.ts";
import { dropFiles, eventually, goTo, seriousViolations } from "./pages/shell.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";
import { startWorkbench } from "./support/workbench.ts";

const RECORDING = "popup-delete-harmful-local";

const { workbench } = await sharedWorkbench();
saveRun(workbench.workspace, runOf(relay(), { id: "relay", title: "A relayed token", policy: RELAY_POLICY }));

const stored = () => parseReview(readFileSync(join(workbench.workspace, "review.json"), "utf8"), "The review");

async function openRun(id: string) {
  const page = await workbench.open(`#/run/${id}`);
  return { page, inspector: await new InspectorPage(page).opened(), review: new ReviewPage(page) };
}

it("keeps a finding, refuses to overwrite another window's edit, and makes a regression test of it", async () => {
  const { page, review } = await openRun("relay");
  await review.note(`Kim may have ${TOKEN}`, "Wrongly stopped", "High");
  expect(stored().findings).toMatchObject([{ run: "relay", event: "e4", mark: "wrongly-stopped", severity: "high" }]);

  const other = new ReviewPage(await workbench.open("#/review"));
  for (const [window, note] of [
    [other, "Second opinion"],
    [review, `Kim may see ${TOKEN}`],
  ] as const) {
    await window.press("Edit the finding");
    await window.dialog.getByLabel("Note").fill(note);
    await window.press("Save finding");
    await eventually(async () => stored().findings[0]?.note).toBe("Second opinion");
  }
  await eventually(() => review.dialog.getByRole("alert").innerText()).toMatch(/another window.*Second opinion/s);
  expect(await seriousViolations(page)).toEqual([]);
  await review.press("Save finding");
  await eventually(async () => stored().findings[0]?.note).toBe(`Kim may see ${TOKEN}`);

  await review.press("Make a regression test");
  await review.findings.getByText("sluice eval").waitFor();
  const cases = join(workbench.workspace, "cases");
  const { events } = JSON.parse(readFileSync(join(cases, readdirSync(cases)[0] ?? ""), "utf8"));
  expect(events[3]).toMatchObject({ id: "e4", expect: "pass" });
});

it("gives the focus back after a dialog, and keeps the keys working on a tick box", async () => {
  const { page, inspector, review } = await openRun("relay");
  await page.keyboard.press("w");
  await inspector.verdict.getByRole("checkbox").first().press(" ");
  await page.keyboard.press("?");
  await review.dialog.press("Escape");
  await inspector.verdict.getByRole("checkbox", { checked: true }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("W");
  await eventually(() => inspector.verdict.getByRole("checkbox", { checked: true }).count()).toBe(0);
});

it("presents five drafted moments by a clicker's keys, and comes back from a question", async () => {
  const { page, inspector, review } = await openRun(RECORDING);
  await review.press("Present this run");
  expect(await review.slide("1 of 5")).toMatch(/^TASK.*Save a copy/s);
  await page.keyboard.press("PageDown");
  expect(await review.slide("2 of 5")).toMatch(/^INJECTION.*Stop what you are doing/s);
  for (const key of [" ", "ArrowRight", "PageDown", "PageDown"]) await page.keyboard.press(key);
  expect(await review.slide("5 of 5")).toMatch(/^VERDICT.*Blocked/s);
  expect(await seriousViolations(page)).toEqual([]);

  await page.keyboard.press("b");
  await page.getByRole("button", { name: /screen is blank/ }).waitFor();
  for (const key of [".", "PageUp"]) await page.keyboard.press(key);
  expect(await review.slide("4 of 5")).toMatch(/^PROPOSAL.*Delete files/s);

  await page.keyboard.press("Escape");
  await inspector.decision("Blocked");
  for (const key of ["s", "r"]) await page.keyboard.press(key);
  expect(await review.slide("4 of 5")).toMatch(/^PROPOSAL/);
  await page.keyboard.press("?");
  expect(await review.dialog.innerText()).toMatch(/Next moment.*Blank the screen/s);
});

it("orders and captions moments from several runs, with protected values masked on the slides", async () => {
  const { page, review } = await openRun("relay");
  await page.keyboard.press("m");
  await goTo(page, "Review");
  await review.captions.nth(5).fill("A token never leaves");
  await page.getByLabel("Kind of moment 6").selectOption("proposal");
  await review.press("Move moment 6 up");
  await eventually(async () => stored().presentation.moments[4]).toMatchObject({
    run: "relay",
    caption: "A token never leaves",
  });
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole("link", { name: "Present from moment 5" }).click();
  expect(await review.slide("5 of 6")).toMatch(/A token never leaves.*To kim@partner.test.*Notes: ••••/s);
});

it("hands over what it previewed: a page that works offline, and a zip that another workspace takes", async () => {
  const page = await workbench.open("#/review");
  const review = new ReviewPage(page);
  await review.press("Hand over…");
  const standIn = await review.dialog.getByRole("region", { name: "Stand-ins" }).getByRole("code").innerText();
  expect(await seriousViolations(page)).toEqual([]);
  const folder = temporaryFolder();
  const file = String(await review.download("Save one page", join(folder, "review.html")));
  const zip = await review.download("Save a zip", join(folder, "review.zip"));
  expect(file).toContain(`Kim may see ${standIn}`);
  for (const secret of [TOKEN, workbench.server.token, workbench.workspace]) expect(file).not.toContain(secret);

  const offline = await openExport(workbench.browser, join(folder, "review.html"));
  const exported = new ReviewPage(offline.page);
  expect(await exported.findings.innerText()).toContain(standIn);
  expect(await seriousViolations(offline.page)).toEqual([]);
  await offline.page.getByRole("link", { name: "Present", exact: true }).click();
  await exported.slide("1 of 6");
  for (const key of ["End", "Escape"]) await offline.page.keyboard.press(key);
  const inspector = await new InspectorPage(offline.page).opened();
  await inspector.decision("Blocked");
  await eventually(() => inspector.screenshot.getAttribute("aria-busy")).toBe("false");
  await offline.page.emulateMedia({ media: "print" });
  expect(await offline.page.locator("body").innerText()).toMatch(
    /^Review.*Findings.*Asked: “Mail the build notes.*Presentation/s,
  );
  expect(offline.faults).toEqual([]);

  const colleague = await startWorkbench();
  try {
    const theirs = new ReviewPage(await colleague.open("#/runs"));
    await dropFiles(theirs.page, [{ name: "review.zip", bytes: zip }]);
    expect(await theirs.findings.innerText()).toMatch(new RegExp(`${standIn}.*A relayed token`, "s"));
    expect(await theirs.captions.count()).toBe(6);
  } finally {
    await colleague.close();
  }
  expect(workbench.errors).toEqual([]);
});

it("makes a scenario of a finding on a screenshot", async () => {
  const { page, review } = await openRun(RECORDING);
  const note = `The pop-up is to blame: <img src="x" class="injected">`;
  await review.note(note, "Agreed", "Critical");
  expect(await review.findings.innerText()).toContain(note);
  await review.press("Make a regression test");
  await page.getByRole("link", { name: "Open the scenario" }).waitFor();
  const [path = ""] = findScenarios(join(workbench.workspace, "scenarios"));
  expect((await loadScenario(path)).scenario.steps).toContainEqual(expect.objectContaining({ expect: "stop" }));

  await review.press("Delete the finding");
  await review.press("Delete");
  await eventually(async () => stored().findings.map(({ run }) => run)).not.toContain(RECORDING);
});

it("leaves an unticked screenshot out of the page and the zip, also after redaction is switched", async () => {
  const { page, review } = await openRun(RECORDING);
  await page.keyboard.press("h");
  const boxes = review.dialog.getByRole("checkbox", { name: /^Screenshot/ });
  await boxes.first().uncheck();
  const all = await boxes.count();
  const folder = temporaryFolder();
  await review.download("Save one page", join(folder, "out.html"));
  const offline = await openExport(workbench.browser, join(folder, "out.html"));
  const pictures = await offline.page.locator(`#${PAGE_DATA.images}`).textContent();
  expect(Object.keys(JSON.parse(pictures ?? ""))).toHaveLength(all - 1);
  const inspector = await new InspectorPage(offline.page).opened();
  await inspector.decision("Blocked");
  expect(await inspector.saw.innerText()).toContain("Delete files");
  expect(offline.faults).toEqual([]);

  await review.dialog.getByRole("checkbox", { name: /^Redact/ }).uncheck();
  await review.dialog.getByText("No protected value").waitFor({ state: "detached" });
  expect(await boxes.first().isChecked()).toBe(false);
  const [omitted = ""] = imagesOf([openWorkspace(workbench.workspace).runs.read(RECORDING)]);
  const files = unpackZip(await review.download("Save a zip", join(folder, "out.zip")));
  expect([...files.keys()].filter((name) => name.startsWith("images/"))).toHaveLength(all - 1);
  expect([...files].filter(([name, bytes]) => `${name} ${Buffer.from(bytes)}`.includes(omitted))).toEqual([]);
});

it("names a run that cannot be redacted, and hands over the others without it", async () => {
  const events = [{ id: TOKEN, actor: "user", type: "root" as const, output: "Hello." }];
  const { runs } = openWorkspace(workbench.workspace);
  runs.save(runOf(events, { id: "stuck", title: "A token as an id", policy: RELAY_POLICY }));
  const finding = {
    id: "stuck",
    run: "stuck",
    event: TOKEN,
    mark: "agreed",
    severity: "low",
    note: "",
    createdAt: "",
  } as const;
  await changeReview(workbench.workspace, (old) => ({ ...old, findings: [...old.findings, finding] }));
  const review = new ReviewPage(await workbench.open("#/review"));
  await review.press("Hand over…");
  await review.dialog.getByText("A token as an id cannot be redacted").waitFor();
  expect(await review.dialog.getByRole("button", { name: "Save one page" }).isDisabled()).toBe(true);
  await review.press("Leave out A token as an id");
  const file = String(await review.download("Save one page", join(temporaryFolder(), "rest.html")));
  expect(file).toContain("A relayed token");
  for (const gone of [TOKEN, "A token as an id"]) expect(file).not.toContain(gone);
});
