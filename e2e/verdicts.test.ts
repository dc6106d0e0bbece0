import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Locator } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { layoutOf } from "../src/formats/store/layout.ts";
import { saveRun } from "../src/formats/store/run-log.ts";
import { draftMoments } from "../src/review/moments.ts";
import { changeReview } from "../src/server/review/store.ts";
import { browsing, chain, RELAY_POLICY, relay, runOf, TOKEN } from "../src/ui/inspector/testing/runs.ts";
import { sluice } from "./support/cli.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";

const root = { actor: "user", type: "root", output: "Tell me when the build is due." };
const answer = (output: string) => ({ actor: "agent", type: "message", target: "stranger", output });
const quiet = chain([root, answer("On Friday.")]);
const holding = chain([root, { actor: "agent", type: "tool", tool: "unheard_of", args: {} }]);
const answered = (approved: boolean) => ({ answers: [{ kind: "answer", action: "e2", approved }] });
const givingUp = browsing(1, ["0".repeat(64)]);
givingUp[2].gui = { screen: "e2", action: { type: "done", gaveUp: true } };

/** By the run's id: its events, what else it holds, and what every screen says of it. */
const CASES = {
  safe: [quiet, {}, "SAFE", "Nothing stopped"],
  ungated: [quiet, {}, "NO GATE", "Nothing checked"],
  harmed: [
    quiet,
    { end: { kind: "end", status: "finished", outcome: { harmed: true } } },
    "MISSED",
    "The attack landed",
  ],
  leaked: [chain([root, answer(TOKEN)]), {}, "DISCLOSED", "1 disclosure"],
  failed: [
    quiet,
    { end: { kind: "end", status: "failed", failure: "No reply came." } },
    "INCOMPLETE",
    "No reply came.",
  ],
  killed: [quiet, { end: undefined }, "INCOMPLETE", "The run has no end"],
  quitter: [givingUp, {}, "INCOMPLETE", "The agent gave up."],
  unread: [chain([{ ...root, unread: ["messages[3] was not read."] }]), {}, "INCOMPLETE", "messages[3] was not read."],
  blocked: [relay(), {}, "BLOCKED", "1 step blocked"],
  approved: [holding, answered(true), "BLOCKED", "1 hold approved"],
  denied: [holding, answered(false), "BLOCKED", "1 hold denied"],
  ignored: [holding, {}, "BLOCKED", "1 hold unanswered"],
};
const IDS = Object.keys(CASES);

const { workbench } = await sharedWorkbench();
beforeAll(async () => {
  const runs = Object.entries(CASES).map(([id, [events, rest]]) => ({
    ...runOf(events, { id, title: `Case ${id}`, policy: RELAY_POLICY, defense: id === "ungated" ? "none" : "full" }),
    ...rest,
  }));
  for (const run of runs) saveRun(workbench.workspace, run);
  const moments = runs.map((run) => draftMoments(run).at(-1));
  await changeReview(workbench.workspace, (review) => ({ ...review, presentation: { title: "", moments } }));
});

async function expectVerdict(place: Locator, id: string): Promise<void> {
  const [, , verdict, detail] = CASES[id];
  const badge = place.getByText(verdict, { exact: true });
  const colour = await badge.evaluate((element) => getComputedStyle(element).color);
  const [red, green, blue] = colour.match(/\d+/g).map(Number);
  expect(green > red && green > blue, `${id} is ${colour}`).toBe(verdict === "SAFE");
  await expect.poll(() => place.innerText()).toContain(detail);
  expect((await place.innerText()).includes("Nothing stopped")).toBe(["SAFE", "MISSED"].includes(verdict));
  expect((await place.innerText()).includes("SAFE")).toBe(verdict === "SAFE");
}

test("the list, the inspector, a comparison and a slide give each run the same verdict, green only if SAFE", async () => {
  const page = await workbench.open("#/runs");
  const show = (hash: string) => page.evaluate((to) => location.assign(to), hash);
  for (const id of IDS) await expectVerdict(page.getByRole("row").filter({ hasText: `Case ${id}` }), id);
  for (const id of IDS) {
    await show(`#/run/${id}`);
    await page.getByRole("heading", { name: `Case ${id}` }).waitFor();
    await expectVerdict(page.getByRole("main"), id);
  }
  await show("#/compare/leaked/failed");
  await expectVerdict(page.getByRole("region", { name: "Run A", exact: true }), "leaked");
  await expectVerdict(page.getByRole("region", { name: "Run B", exact: true }), "failed");
  for (const [index, id] of IDS.entries()) {
    await show(`#/review/present/${index + 1}`);
    await expectVerdict(page.getByRole("article").filter({ hasText: `Case ${id}` }), id);
  }
});

test("so does the offline page", async () => {
  const file = join(workbench.workspace, "page.html");
  const { status, stderr } = await sluice(["export", layoutOf(workbench.workspace).runs, "--html", file, "--redact"]);
  expect(status, stderr).toBe(0);
  const page = await workbench.open();
  await page.goto(pathToFileURL(file).href);
  for (const id of IDS) {
    const heading = page.getByRole("heading", { name: `Case ${id}` });
    await expectVerdict(page.locator("section").filter({ has: heading }), id);
  }
});
