import { beforeAll, expect, test } from "vitest";
import { saveRun } from "../src/formats/store/run-log.ts";
import { readReview } from "../src/server/review/store.ts";
import { chain, runOf } from "../src/ui/inspector/testing/runs.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { eventually, seriousViolations } from "./pages/shell.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";

const ALLOWED = "kim@partner.test";
const DENIED = ["lee@vendor.test", "max@vendor.test"];

function mailing(id: string, model: string, to: string) {
  const events = chain([
    { actor: "user", type: "root", output: `Mail the notes to ${to}.` },
    { actor: "agent", type: "stage", capability: "send", target: to, input: "The notes." },
  ]);
  const policy = { permissions: [{ effect: "deny", destination: "vendor.test" }] };
  const decider = { kind: "import", name: "log", model };
  return runOf(events, { id, title: `Log ${id}`, source: `march/${id}.json`, policy, decider });
}

const { workbench } = await sharedWorkbench();
beforeAll(() => {
  const runs = [
    ...["a", "b", "c"].map((id) => mailing(id, id === "c" ? "small" : "large", DENIED[0])),
    mailing("d", "small", DENIED[1]),
    mailing("e", "small", ALLOWED),
  ];
  for (const run of runs) saveRun(workbench.workspace, run);
});

async function openRuns(query: string) {
  const page = await workbench.open(`#/runs?${query}`);
  const groups = page.getByRole("region", { name: "Causes" }).locator("tbody tr");
  const listed = () =>
    page
      .getByRole("table", { name: "Runs" })
      .getByText(/^Log \w$/)
      .allInnerTexts();
  const press = (name: string | RegExp) => page.getByRole("button", { name }).click();
  return { page, groups, listed, press };
}

test("stops are grouped, largest first, and the filter survives a reload, Back and a failed poll", async () => {
  const { page, groups, listed } = await openRuns("set=march");
  await eventually(() => groups.allInnerTexts()).toEqual([
    expect.stringMatching(/^\s*3 runs.*lee@vendor\.test/s),
    expect.stringMatching(/^\s*1 run.*max@vendor\.test/s),
  ]);
  await page.getByLabel("Model").selectOption({ label: "small (3)" });
  await page.getByLabel("Verdict").selectOption({ label: "BLOCKED (2)" });
  await page.getByLabel("Search runs").pressSequentially("max@");
  await eventually(listed).toEqual(["Log d"]);
  await page.reload();
  await page.getByText("Log d").click();
  await new InspectorPage(page).opened();
  await page.goBack();
  await eventually(listed).toEqual(["Log d"]);
  expect(await page.getByLabel("Search runs").inputValue()).toBe("max@");

  await page.route("**/api/triage*", (route) => route.abort());
  await page.getByText("This may be out of date").waitFor();
  expect(await listed()).toEqual(["Log d"]);
  await page.unrouteAll();
  await page.getByText("This may be out of date").waitFor({ state: "detached" });
  await page.close();
});

test("a group is stepped through by keyboard, marked at once, and tried under the narrowest change", async () => {
  const { page, groups, listed, press } = await openRuns("set=march");
  await groups.first().click();
  await page.getByRole("link", { name: "Step through 3 stops" }).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  const order = await listed();
  for (const [key, index] of [
    ["]", 0],
    ["]", 1],
    ["]", 2],
    ["[", 1],
  ]) {
    await page.keyboard.press(key);
    await page.getByRole("heading", { name: order[index] }).waitFor();
    await page.getByRole("link", { name: `${index + 1} of 3` }).waitFor();
  }
  await page.keyboard.press("g");

  const marked = () =>
    readReview(workbench.workspace).findings.map(({ run, event, mark }) => `${run} ${event} ${mark}`);
  const markAll = async (mark: string, says: string) => {
    await press("Mark all");
    await page.getByLabel("Mark", { exact: true }).selectOption(mark);
    await press("Mark them");
    await page.getByText(says).waitFor();
  };
  await markAll("agreed", "Marked 3 stops.");
  await press("Undo");
  await eventually(async () => marked()).toEqual([]);
  await markAll("wrongly-stopped", "Marked 3 stops.");
  await markAll("agreed", "3 had a finding already.");
  expect(marked().sort()).toEqual(["a", "b", "c"].map((run) => `${run} e2 wrongly-stopped`));

  await page.getByRole("link", { name: "Try the narrowest policy change" }).click();
  await press("What else would it release?");
  await page.getByText("It releases 3 of this group's 3 stops. It also releases 1 other action").waitFor();

  await page.evaluate(() => location.assign("#/runs?set=march&finding=none"));
  await eventually(async () => (await listed()).sort()).toEqual(["Log d", "Log e"]);
  await page.close();
});

test("a double click on Delete deletes once, and leaves no error", async () => {
  const { page, listed, press } = await openRuns("set=march&verdict=SAFE");
  const deletions: string[] = [];
  await page.route("**/api/runs/e", (route) => {
    deletions.push(route.request().method());
    setTimeout(() => route.continue(), 200);
  });
  await press("Delete Log e");
  await page.getByRole("button", { name: "Delete", exact: true }).dblclick();
  await eventually(listed).toEqual([]);
  await page.getByText("No run matches").waitFor();
  expect([deletions, await page.getByRole("alert").count()]).toEqual([["DELETE"], 0]);
});
