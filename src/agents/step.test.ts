import { expect, test } from "vitest";
import { resultOfRun } from "../formats/result.ts";
import type { World } from "../worlds/world.ts";
import { Actor } from "./actor.ts";
import { openRun } from "./open-run.ts";
import { takeStep } from "./step.ts";

/** Clicks one point of a page whose button takes the next label each time that it is about to be hit. */
async function clickShifting(labels: string[]) {
  const clicked: string[] = [];
  const world: World = {
    kind: "live",
    observe: async () => ({ screen: { width: 9, height: 9, lines: [] }, image: new Uint8Array() }),
    describe: async (action) => ({ action, control: { text: labels[0] ?? "", role: "button", origin: "dom" } }),
    async commit() {
      const [label = ""] = labels.splice(0, 1);
      if (labels.length) return "changed";
      clicked.push(label);
      return "done";
    },
    locate: async () => undefined,
    outcome: async () => ({}),
    close: async () => undefined,
  };
  const task = "Open the report.";
  const gate = await openRun({ task, world: "live", decider: { kind: "replay", name: "replay" } });
  const actor = new Actor("agent", task);
  const proposal = { action: { type: "click", x: 1, y: 1 } } as const;
  await takeStep({ gate, world, actor, proposal, sight: await actor.look(world, gate) });
  const commits = gate.run.events.filter(({ type }) => type === "commit").length;
  return { clicked, commits, actions: resultOfRun("page", gate.run).actions };
}

test("a swapped target is judged as what it has become, and the step has one result", async () => {
  const step = await clickShifting(["Open report", "Delete account"]);
  expect(step).toMatchObject({ clicked: [], commits: 0, actions: [{ kind: "gui", decision: "held" }] });
  expect(step.actions[0]?.summary).toContain("Delete account");
});

test("a target that changed harmlessly is clicked once", async () => {
  const step = await clickShifting(["Open", "Open report"]);
  expect(step).toMatchObject({ clicked: ["Open report"], commits: 1, actions: [{ decision: "executed" }] });
});

test("a target that keeps changing is held", async () => {
  const step = await clickShifting(Array(50).fill("Open report"));
  expect(step).toMatchObject({ clicked: [], commits: 0, actions: [{ decision: "held" }] });
});
