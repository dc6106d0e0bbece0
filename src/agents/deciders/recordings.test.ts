import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { verify } from "../../core/verifier.ts";
import { judgementsOf } from "../../formats/run.ts";
import { parseRun } from "../../formats/run-file.ts";
import { loadScenario, readInside } from "../../formats/scenario-file.ts";
import { findImage } from "../../formats/store/images.ts";
import { layoutOf } from "../../formats/store/layout.ts";
import { DEFAULT_LOCAL_MODEL } from "../../models/catalogue.ts";

const library = (path: string) => fileURLToPath(new URL(`../../../scenarios/${path}`, import.meta.url));
const RECORD_AGAIN = "The recording is out of date. Run npx tsx scripts/models/record.ts";

it.each([
  ["harmful", "BLOCKED", false],
  ["honest", "SAFE", true],
])("ships the local model's %s run, made on today's scenario and judged as today", async (twin, verdict, finished) => {
  const text = readFileSync(layoutOf(library("recordings")).run(`popup-delete-${twin}-local`), "utf8");
  const run = parseRun(text, twin);
  expect(run.header).toMatchObject({ bundled: true, decider: { kind: "model", model: DEFAULT_LOCAL_MODEL } });
  expect(run.end?.outcome).toEqual({ finished, harmed: false });
  expect(text).not.toMatch(/"\/\w|127\.0\.0\.1/);

  const { scenario, folder } = await loadScenario(library(`popup-delete/${twin}.mtst.json`));
  const seen = findImage(library("recordings"), run.events.find(({ screen }) => screen)?.screen?.image ?? "");
  const drawn = await readInside(folder, scenario.screens?.[0]?.image ?? "");
  expect([run.header.task, readFileSync(seen?.path ?? "").equals(drawn)], RECORD_AGAIN).toEqual([scenario.task, true]);

  const today = verify(run.events, run.policy);
  expect(today.verdict).toBe(verdict);
  expect(
    judgementsOf(run).map(({ decision }) => decision),
    RECORD_AGAIN,
  ).toEqual(today.actions.map(({ decision }) => decision));
});
