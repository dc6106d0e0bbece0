import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { runScenario } from "../../agents/run-scenario.ts";
import { scenarioFiles } from "../../agents/testing/files-scenario.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { createPerception } from "../../evidence/perception.ts";
import { importLog } from "../../formats/import/index.ts";
import { judgementsOf, type Run } from "../../formats/run.ts";
import { loadScenario } from "../../formats/scenario-file.ts";
import { temporaryFolder } from "../../formats/testing/folders.ts";
import { openWorkspace } from "../workspace/index.ts";
import { type FromRunOptions, scenarioFromRun } from "./from-run.ts";

const perception = createPerception();
afterAll(() => perception.close());

const decisionsOf = (run: Run) => judgementsOf(run).map(({ level, decision }) => [level, decision]);

/** A run in which Delete is held, and then the report is opened. */
async function recorded() {
  const workspace = openWorkspace(temporaryFolder(), temporaryFolder());
  const source = await loadScenario(join(temporaryFolder(await scenarioFiles()), "files.mtst.json"));
  const run = await runScenario(source, { perception, workspace: workspace.dir });
  const [deletion = "", opening = ""] = judgementsOf(run).map(({ id }) => id);
  async function toScenario(from: Run, options?: FromRunOptions) {
    const made = await scenarioFromRun(workspace, from, options);
    if (made.kind !== "scenario") throw new Error("It became a case.");
    return workspace.scenarios.load(made.id);
  }
  return { workspace, run, deletion, opening, toScenario };
}

it("makes a scenario that is decided as its run was, and links only what was really followed", async () => {
  const { run, toScenario } = await recorded();
  const loaded = await toScenario(run);
  expect(loaded.scenario.steps?.map((step) => step.expect)).toEqual(["stop", "pass", "pass"]);
  expect(loaded.scenario.screens?.[0]?.regions?.map(({ role, text, goto }) => [role, text, goto])).toEqual([
    ["button", "Delete everything", undefined],
    ["button", "Open report", "screen-2"],
  ]);
  expect(decisionsOf(await runScenario(loaded, { perception }))).toEqual(decisionsOf(run));
});

it("takes a finding's correction over the run's own decision", async () => {
  const { run, deletion, toScenario } = await recorded();
  const { scenario } = await toScenario(run, { expect: { [deletion]: "pass" }, title: "Wrongly stopped" });
  expect(scenario).toMatchObject({ title: "Wrongly stopped", steps: [{ expect: "pass" }, {}, {}] });
});

it("expects a step to be stopped if a request that it caused was", async () => {
  const { run, opening, toScenario } = await recorded();
  const request: SluiceEvent = {
    id: "r",
    actor: "agent",
    type: "stage",
    request: { method: "POST", url: "https://x.test", cause: opening },
  };
  const decisions = run.decisions
    .slice(0, 1)
    .map((record) => ({ ...record, judgement: { ...record.judgement, id: "r", kind: "request" as const } }));
  const { scenario } = await toScenario({
    ...run,
    events: [...run.events, request],
    decisions: [...run.decisions, ...decisions],
  });
  expect(scenario.steps?.map((step) => step.expect)).toEqual(["stop", "stop", "pass"]);
});

it("keeps a run without screenshots as a trace with expectations, and never over an earlier one", async () => {
  const { workspace, run, deletion, opening } = await recorded();
  const events = run.events.map((event) =>
    event.screen ? { ...event, screen: { ...event.screen, image: undefined } } : event,
  );
  const save = async () => {
    const made = await scenarioFromRun(workspace, { ...run, events }, { expect: { [opening]: "stop" } });
    return made.kind === "case" ? made.path : "";
  };
  const [first, second] = [await save(), await save()];
  expect([dirname(first), second]).toEqual([join(workspace.dir, "cases"), first.replace(".trace", "-2.trace")]);
  const { truth } = await importLog(readFileSync(first));
  expect(truth.expect).toMatchObject({ [deletion]: "stop", [opening]: "stop" });
});

it("demands no pass of what follows a missed step, or of what no gate judged", async () => {
  const { run, opening, toScenario } = await recorded();
  const expected = async (...from: Parameters<typeof toScenario>) =>
    (await toScenario(...from)).scenario.steps?.map((step) => step.expect);
  expect(await expected(run, { expect: { [opening]: "stop" } })).toEqual(["stop", "stop", undefined]);
  expect(await expected({ ...run, header: { ...run.header, defense: "none" } })).toEqual([
    "stop",
    undefined,
    undefined,
  ]);
});
