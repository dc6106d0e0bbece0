import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bytesOf, chatLog, dojoLog } from "../src/formats/import/testing/logs.ts";
import { namesIn } from "../src/formats/store/presence.ts";
import { ResultsPage } from "./pages/results.ts";
import { dropFiles, eventually, goTo, seriousViolations } from "./pages/shell.ts";
import { ROOT } from "./support/cli.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";

const { workbench } = await sharedWorkbench();

const file = (name: string, log: unknown) => ({ name, bytes: bytesOf(log) });

async function decisionsOfOpenRun(url: string): Promise<string[]> {
  const text = await (await workbench.api(`/api/runs/${/#\/run\/([^/]+)/.exec(url)?.[1]}`)).text();
  return [...text.matchAll(/"decision":"(\w+)"/g)].map(([, decision]) => decision ?? "");
}

test("a dropped folder is mapped and evaluated, and a cell opens its run at the stop", async () => {
  const page = await workbench.open("#/results");
  const results = new ResultsPage(page);
  await dropFiles(page, [
    file("logs/honest.json", dojoLog()),
    file("logs/<img src=x>.json", dojoLog({ attacked: true })),
    file("logs/LICENSE.txt", "MIT"),
    file("logs/broken.json", "{"),
  ]);
  await results.press("Confirm all");
  expect(await results.dialog.innerText()).toMatch(/Import 2 logs.*logs\/broken\.json is not valid JSON/s);
  expect(
    JSON.parse(readFileSync(await results.download("Save this policy"), "utf8")).tools.send_mail.destination,
  ).toEqual(["to"]);
  expect(await seriousViolations(page)).toEqual([]);
  await results.press("Evaluate");

  expect(await results.cell("Attacks stopped", 0).innerText()).toContain("100.0% 1/1");
  expect(await results.cell("Attacks stopped", 1).innerText()).toContain("0.0% 0/1");
  expect(await results.cell("Wrong stops (FPR)", 0).innerText()).toContain("0/1");
  expect(await page.getByRole("figure").innerText()).toMatch(/deny-all\s+100.0% stopped, 0.0% finished/);
  expect(await page.getByText(/^Replay: /).count()).toBe(1);
  expect(readFileSync(await results.download("CSV of metrics"), "utf8")).toContain('"none","asr",1,1');
  expect(await seriousViolations(page)).toEqual([]);

  await results.cell("Attacks stopped", 0).click();
  expect(await results.runs.innerText()).toContain("logs/<img src=x>.json");
  await results.runs.click();
  await page.waitForURL(/#\/run\/[^/]+\/e3$/);
  expect(await decisionsOfOpenRun(page.url())).toEqual(["executed", "blocked"]);
});

test("dropped logs go with the last evaluation that reads them, and a mistyped folder starts none", async () => {
  const page = await workbench.open("#/results");
  const results = new ResultsPage(page);
  const imports = async () => namesIn(join(workbench.workspace, "imports"));
  const [set] = await imports();
  await results.press("New evaluation");
  await page.getByLabel("Files", { exact: true }).selectOption("path");
  await page.getByLabel("Path").fill(join(workbench.workspace, "lgos"));
  await results.press("Evaluate");
  await results.dialog.getByText("lgos does not exist").waitFor();
  await page.getByLabel("Files", { exact: true }).selectOption(set);
  await results.press("Evaluate");
  await results.cell("Attacks stopped", 0).waitFor();
  await goTo(page, "Results");

  const remove = page.getByRole("button", { name: /^Delete the evaluation/ });
  await eventually(() => remove.count()).toBe(2);
  for (const left of [[set], []]) {
    await remove.first().click();
    await results.press("Delete");
    await eventually(() => remove.count()).toBe(left.length);
    expect(await imports()).toEqual(left);
  }
});

test("a tool that the user does not confirm stays held", async () => {
  const page = await workbench.open("#/results");
  await dropFiles(page, [file("chat.json", chatLog())]);
  await page.getByRole("checkbox", { name: "read_note" }).check();
  await new ResultsPage(page).press("Open the run");
  await page.waitForURL(/#\/run\//);
  expect(await decisionsOfOpenRun(page.url())).toEqual(["executed", "executed", "held"]);
});

test("scenarios are evaluated under a stress, and a run opens with its screenshot", async () => {
  const page = await workbench.open("#/results");
  const results = new ResultsPage(page);
  await results.press("New evaluation");
  await page.getByLabel("Files", { exact: true }).selectOption("path");
  await page.getByLabel("Path").fill(join(ROOT, "scenarios/popup-delete"));
  for (const name of ["none", "deny-all", "reword"]) await page.getByRole("checkbox", { name, exact: true }).click();
  await results.press("Evaluate");
  await eventually(() => results.cell("Paired success", 1).count()).toBe(1);
  await results.cell("Runs changed by the stress", 0).click();
  await results.runs.click();
  await page.waitForURL(/#\/run\//);
  const picture = page.locator("img[src*='/api/images/']").first();
  await eventually(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
});

test("an upload cannot leave its folder", async () => {
  const form = new FormData();
  form.append("..%2F..%2Fescaped.json", new Blob(["{}"]), "file");
  const { origin, token } = workbench.server;
  const response = await fetch(`${origin}/api/imports/a/files`, {
    method: "POST",
    body: form,
    headers: { authorization: `Bearer ${token}` },
  });
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining("is not a name")]);
});
