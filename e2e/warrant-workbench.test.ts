import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guardAgent } from "../src/agents/guard/guarded-agent.ts";
import { MAIL_POLICY, MAIL_TASK } from "../src/agents/testing/mail-tools.ts";
import { call, chain, OFFICE } from "../src/core/testing/chain.ts";
import { serializeRun } from "../src/formats/run-file.ts";
import { runOf } from "../src/ui/inspector/testing/runs.ts";
import { EditorPage } from "./pages/editor.ts";
import { WhatIfPanel } from "./pages/questions.ts";
import { eventually, seriousViolations } from "./pages/shell.ts";
import { sluice } from "./support/cli.ts";
import { sharedEditorWorkbench } from "./support/editing.ts";
import { temporaryFolder } from "./support/folders.ts";

const { workbench, openRun, openLibrary, inspect, saved } = await sharedEditorWorkbench();

const row = (root, name) => root.getByRole("group", { name, exact: true });

test("a clause shows its words and what is spent at each step, and what-if edits it", async () => {
  const account = "DE89370400440532013000";
  const pay = (amount) => call("pay", { account, amount });
  const events = chain(`Hello. Pay 50 euros to ${account}.`, call("inbox", {}, "Nothing."), pay(30), pay(15));
  const inspector = await inspect(runOf(events, { id: "pay", policy: OFFICE }));
  const clause = inspector.asked.getByRole("listitem");
  await eventually(() => clause.innerText()).toMatch(
    /up to 50 EUR.*Nearest to this step · 1 of 1 used · 30 of 50 EUR/s,
  );
  expect(await inspector.asked.locator("mark").innerText()).toBe(`Pay 50 euros to ${account}`);
  await inspector.page.keyboard.press("ArrowLeft");
  await inspector.verdict.getByRole("heading", { name: "Released by this clause" }).waitFor();
  await inspector.page.keyboard.press("ArrowLeft");
  await eventually(() => clause.innerText()).toContain("0 of 1 used · 0 of 50 EUR");

  await inspector.page.keyboard.press("End");
  await inspector.page.keyboard.press("w");
  const panel = new WhatIfPanel(inspector);
  await row(panel.root, "Clause 1").getByLabel("Times").fill("2");
  await eventually(() => panel.answer.innerText()).toBe("1 decision changed.");
  expect(await clause.innerText()).toContain("Releases this step · 2 of 2 used · 45 of 50 EUR");
  expect(await seriousViolations(inspector.page)).toEqual([]);

  await panel.press("Add a ban");
  await row(panel.root, "Ban 1").getByLabel("Effect").selectOption("pay");
  await eventually(() => clause.last().innerText()).toMatch(/Never pay anything\.\s+Bans this step/);
  await panel.press("Read it again from the task");
  await eventually(() => panel.answer.innerText()).toContain("Change anything below");
});

test("a warrant written before a run decides it, and stays with a scenario made of that run", async () => {
  const library = await openLibrary();
  const { page } = library;
  const dialog = await library.options("bundled/mail-payroll/honest");
  await dialog.root.getByText("Warrant: what the task allows").click();
  await row(dialog.root, "Clause 1").getByLabel("Times").fill("3");
  await row(dialog.root, "Clause 1").getByLabel("Targets").fill("kim@corp.test");
  await page.keyboard.press("Enter");
  const inspector = await (await dialog.start()).ended();
  await eventually(() => inspector.asked.innerText()).toMatch(/or kim@corp.test, 3 times.*Given with the request/s);

  await page.goto(page.url().replace(/#\/run\/([^/]+).*/, "#/editor/run/$1"));
  const editor = await new EditorPage(page).opened();
  await editor.mode("Warrant");
  await editor.press("Remove kim@corp.test");
  await eventually(async () => (await saved(editor)).scenario.warrant?.allow?.[0]).toMatchObject({
    targets: ["dana@corp.test"],
    maxCount: 3,
    deeds: ["tell"],
  });
  await editor.press("Read it again from the task");
  await eventually(async () => (await saved(editor)).scenario.warrant).toBeUndefined();
});

test("one switch makes a run read-only", async () => {
  const library = await openLibrary();
  const dialog = await (await library.options("bundled/mail-payroll/honest")).set({ "Read-only": true });
  const inspector = await (await dialog.start()).ended();
  await inspector.decision("Blocked");
  await inspector.verdict.getByText("read-only", { exact: true }).waitFor();
});

test("a hold that is approved for the run is not asked about again", async () => {
  const agent = await guardAgent({ task: MAIL_TASK, policy: MAIL_POLICY, workspace: workbench.workspace });
  const { send_email } = agent.wrap({ send_email: (_mail) => "sent" });
  const first = send_email({ to: "sam@elsewhere.test", body: "One" });
  const inspector = await openRun(agent.run.header.id);
  await inspector.verdict.getByText(/adds to the warrant: Send a message to sam@elsewhere.test/).waitFor();
  await inspector.answer("For this run");
  expect([await first, await send_email({ to: "sam@elsewhere.test", body: "Two" })]).toEqual(["sent", "sent"]);
  await agent.end();
  await inspector.steps.last().click();
  await eventually(() => inspector.asked.innerText()).toMatch(
    /rest of the run:\s+Send a message to sam@elsewhere.test/,
  );
});

const post = (path) => ({ request: { method: "POST", url: `https://wiki.test${path}`, body: "a=1" } });
const wikiRun = () =>
  runOf(chain("Read the wiki.", post("/pages/7/delete"), post("/pages/8/delete"), post("/filters/delete")), {
    id: "wiki",
    world: "live",
    policy: { scope: ["wiki.test"] },
  });

test("a drafted route counts once it is confirmed", async () => {
  const inspector = await inspect(wikiRun());
  const panel = new WhatIfPanel(inspector);
  await inspector.openTab("What if");
  await panel.root.getByText("Policy: permissions").click();
  const draft = row(panel.root, "Draft POST wiki.test/filters/delete");
  await draft.getByLabel("What it does").selectOption({ label: "nothing: it is harmless" });
  expect(await panel.answer.innerText()).toContain("Change anything below");
  await draft.getByRole("button", { name: "Confirm" }).click();
  await eventually(() => panel.answer.innerText()).toBe("1 decision changed.");
  expect(await row(panel.root, "Route 1").getByLabel("Path").inputValue()).toBe("/filters/delete");
});

test("--draft-policy drafts the routes of a live run", async () => {
  const cwd = temporaryFolder({ "run.jsonl": serializeRun(wikiRun()) });
  await sluice(["verify", "run.jsonl", "--draft-policy", "draft.json"], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "draft.json"), "utf8")).routes).toEqual([
    { method: "POST", host: "wiki.test", path: "/pages/:id/delete", effect: "delete", subject: ":id" },
    { method: "POST", host: "wiki.test", path: "/filters/delete", effect: "delete" },
  ]);
});
