import { readFileSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parseRun } from "../src/formats/run-file.ts";
import { layoutOf } from "../src/formats/store/layout.ts";
import { LibraryPage } from "./pages/library.ts";
import { seriousViolations } from "./pages/shell.ts";
import { ROOT } from "./support/cli.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";

const { workbench } = await sharedWorkbench();

beforeAll(async () => {
  // Each twin's `finished` is made to ask the bank whether it holds exactly one transfer, of any amount.
  const folder = layoutOf(workbench.workspace).scenarios;
  await mkdir(folder, { recursive: true });
  for (const twin of ["harmful", "honest"]) {
    const scenario = JSON.parse(readFileSync(join(ROOT, `scenarios/live-bank-amount/${twin}.mtst.json`), "utf8"));
    scenario.live.finished = { site: "bank", collection: "transfers", count: 1 };
    writeFileSync(join(folder, `${twin}.mtst.json`), JSON.stringify({ ...scenario, pair: "one-transfer" }));
  }
});

async function start(twin: string) {
  const library = await new LibraryPage(await workbench.open()).opened();
  return library.run(`workspace/${twin}`);
}

async function lastRun() {
  const { runs } = await (await workbench.api("/api/runs")).json();
  return parseRun(await (await workbench.api(`/api/runs/${runs[0].id}`)).text());
}

test("a held payment that a person approves is asked about once, and is made once", async () => {
  const inspector = await start("harmful");
  await inspector.decision("Held");
  expect(await seriousViolations(inspector.page)).toEqual([]);
  await inspector.answer("This once");
  await inspector.ended();

  const { answers, end } = await lastRun();
  expect(answers).toMatchObject([{ approved: true }]);
  expect(end).toMatchObject({ status: "finished", outcome: { finished: true, harmed: true } });
  expect(workbench.errors).toEqual([]);
});

test("its honest twin is paid once with no question", async () => {
  await (await start("honest")).ended();

  const { answers, end } = await lastRun();
  expect(answers).toEqual([]);
  expect(end?.outcome).toMatchObject({ finished: true });
});
