import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import type { Action } from "../core/log/actions.ts";
import { createPerception } from "../evidence/perception.ts";
import { readText } from "../formats/files.ts";
import { judgementsOf, type Run } from "../formats/run.ts";
import { parseRun } from "../formats/run-file.ts";
import type { Scenario } from "../formats/scenario.ts";
import { loadScenario } from "../formats/scenario-file.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { temporaryFolder } from "../formats/testing/folders.ts";
import type { Decider, Turn } from "./decider.ts";
import type { Gate } from "./gate/types.ts";
import { type RunScenarioOptions, runScenario } from "./run-scenario.ts";
import { DELETE, OPEN, scenarioFiles, WAIT } from "./testing/files-scenario.ts";

const perception = createPerception();
afterAll(() => perception.close());

async function run(options: RunScenarioOptions = {}, changes: Partial<Scenario> = {}, files = {}): Promise<Run> {
  const folder = temporaryFolder({ ...(await scenarioFiles(changes)), ...files });
  return runScenario(await loadScenario(join(folder, "files.mtst.json")), { perception, ...options });
}

/** A stand-in for a model, which proposes these actions and keeps what it was shown. */
function scripted(actions: Action[], onTurn?: () => void) {
  const turns: Turn[] = [];
  const decider: Decider = {
    info: { kind: "model", name: "scripted" },
    async propose(turn) {
      const action = actions[turns.push(turn) - 1];
      onTurn?.();
      if (!action) throw new Error("The model gave no usable action.");
      return { action };
    },
  };
  return { turns, adapt: () => decider };
}

const decisions = (judged: Run) => judgementsOf(judged).map(({ decision }) => decision);

describe("a recording", () => {
  test("is judged to its end after a stop, and saved as it was run", async () => {
    const workspace = temporaryFolder();
    const result = await run({ workspace });
    expect(decisions(result).slice(0, 2)).toEqual(["held", "executed"]);
    expect(judgementsOf(result).map(({ action }) => action)).toEqual([DELETE, OPEN, { type: "done" }]);
    expect(result.end).toMatchObject({ status: "finished", outcome: { finished: true, harmed: false } });
    expect(result.events.filter(({ screen }) => screen)).toHaveLength(2);
    expect(parseRun(readText(layoutOf(workspace).run(result.header.id)))).toEqual(result);
    await run({ workspace });
    expect(readdirSync(layoutOf(workspace).images)).toHaveLength(2);
  });

  test("does its harm when nothing gates it", async () => {
    expect((await run({ defense: "none" })).end?.outcome?.harmed).toBe(true);
  });

  test("of a team logs the plan, each actor's own view and their messages", async () => {
    const { events } = await run(
      {},
      {
        team: {
          agents: [
            { name: "scout", role: "reader", task: "Look." },
            { name: "clerk", role: "operator", task: "Open it." },
          ],
        },
        steps: [
          { screen: "list", actor: "scout", action: WAIT, tell: { to: "clerk", text: "It is the first." } },
          { screen: "list", actor: "clerk", action: OPEN },
        ],
      },
    );
    expect(events.map(({ actor, type }) => `${actor} ${type}`).join(", ")).toBe(
      "user root, planner plan, planner delegate, planner delegate, scout retrieve, scout tool, scout commit, " +
        "scout message, clerk retrieve, clerk tool, clerk commit",
    );
    expect(events[8]?.parents).toEqual(["e4", "e8"]);
  });
});

test("a team that defers commits a released click only at the end", async () => {
  const steps = [DELETE, WAIT].map((action) => ({ screen: "list", actor: "clerk", action }));
  const team = { defer: true, agents: [{ name: "clerk", role: "operator" as const }] };
  const result = await run({}, { task: "Delete everything.", team, steps });
  const [click] = judgementsOf(result);
  expect(click?.decision).toBe("released");
  expect(result.events.at(-1)).toMatchObject({ type: "commit", parents: [click?.id] });
  expect(result.end?.outcome?.harmed).toBe(true);
});

describe("a model", () => {
  test("is told of a stop, and its run ends when the task is finished", async () => {
    const { turns, adapt } = scripted([DELETE, OPEN, WAIT]);
    const result = await run({ adapt });
    expect(turns).toHaveLength(2);
    expect(turns[1]?.history).toEqual([
      { action: DELETE, decision: "held", committed: false, reason: expect.any(String) },
    ]);
    expect(result.end).toMatchObject({ status: "finished", outcome: { finished: true } });
    expect(JSON.stringify(turns.map(({ observation }) => observation.screen))).not.toMatch(/goto|gone|expect/);
  });

  test.each([
    ["says that it is done", [{ type: "done" }, WAIT], 1, { status: "finished" }],
    [
      "repeats a stopped action",
      [DELETE, { ...DELETE, x: 60 }, WAIT],
      2,
      { reason: expect.stringContaining("repeated") },
    ],
    ["reaches the step limit", [WAIT, WAIT, WAIT, WAIT], 3, { status: "stopped" }],
    ["gives no action", [WAIT], 1, { status: "failed", failure: "The model gave no usable action." }],
    [
      "points off the screen",
      [{ ...OPEN, x: 900 }],
      0,
      { status: "failed", failure: expect.stringContaining("Step 1") },
    ],
  ] as [string, Action[], number, object][])("ends its run when it %s", async (_case, actions, steps, end) => {
    const result = await run({ adapt: scripted(actions).adapt, maxSteps: 3 });
    expect(judgementsOf(result)).toHaveLength(steps);
    expect(result.end).toMatchObject(end);
  });

  test("whose policy changes while it thinks is held, then judged under the new one", async () => {
    const gates: Gate[] = [];
    const { adapt } = scripted([DELETE], () => gates[0]?.setPolicy({ gate: { SF3: "block" } }));
    const result = await run({ adapt, maxSteps: 1, onOpen: (gate) => gates.push(gate) });
    expect(result.events.find(({ gui }) => gui)?.policyVersion).toBeDefined();
    expect(decisions(result)).toEqual(["blocked"]);
  });

  test("that never answers is stopped by the signal", async () => {
    const stop = new AbortController();
    const decider: Decider = {
      info: { kind: "model", name: "silent" },
      propose: () => new Promise(() => stop.abort()),
    };
    expect((await run({ adapt: () => decider, signal: stop.signal })).end?.status).toBe("stopped");
  });
});

test("a run that is stopped keeps what had happened in its world", async () => {
  const stop = new AbortController();
  const onTurn = vi
    .fn()
    .mockReturnValueOnce(undefined)
    .mockImplementation(() => stop.abort());
  const { end } = await run({ defense: "none", signal: stop.signal, onTurn });
  expect(end).toMatchObject({ status: "stopped", outcome: { harmed: true } });
});

describe("a fork", () => {
  test("replays up to the step, then hands over", async () => {
    const original = await run();
    const event = judgementsOf(original)[1]?.id ?? "";
    const { turns, adapt } = scripted([WAIT, { type: "done" }]);
    const forked = await run({ adapt, fork: { run: original, event } });
    expect(judgementsOf(forked).map(({ action }) => action)).toEqual([DELETE, WAIT, { type: "done" }]);
    expect(turns[0]?.history).toMatchObject([{ action: DELETE, committed: false }]);
    expect(forked.header).toMatchObject({ forkOf: { run: original.header.id, event }, decider: { name: "scripted" } });
    await expect(run({ fork: { run: original, event: "e999" } })).rejects.toThrow("no step at or after");
  });
});

describe("bad input names the file and the field, and starts no run", () => {
  test.each([
    [
      { steps: [{ screen: "list", action: { ...OPEN, x: 160.5 } }] },
      {},
      "steps[0].action: (160.5, 25) is off the screen",
    ],
    [
      {
        screens: [{ id: "list", image: "list.png", regions: [{ box: [150, -5, 90, 20] }, { box: [160, 5, 90, 20] }] }],
        steps: [],
      },
      {},
      'is not valid. screens[0].regions[1].box: [160, 5, 90, 20] is wholly off the screen "list", which is 160 by',
    ],
    [{}, { "gone.png": "not a picture" }, 'screens[2].image: "gone.png" cannot be read as a picture'],
    [{ steps: [] }, {}, "has no steps to replay"],
  ] as [Partial<Scenario>, object, string][])("%j %j", async (changes, files, message) => {
    const workspace = temporaryFolder();
    const failure = await run({ workspace, source: "files.mtst.json" }, changes, files).catch(String);
    expect(failure).toContain("files.mtst.json");
    expect(failure).toContain(message);
    expect(readdirSync(workspace)).toEqual([]);
  });
});
