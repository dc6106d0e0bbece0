import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isStopped } from "../src/core/judgement.ts";
import type { Action } from "../src/core/log/actions.ts";
import { ROOT, start } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";
import { startLiveRun } from "./support/live.ts";

const PASSWORD = "Tidal-Otter-4471";

test("Node-RED is logged into, and a flow renamed and deployed, with nothing stopped", async () => {
  const folder = temporaryFolder();
  const app = start(process.execPath, [join(ROOT, "e2e/support/node-red.js"), folder, PASSWORD]);
  onTestFinished(() => void app.child.kill());
  const run = await startLiveRun({
    url: await app.printed(/http:\S+\//),
    task: `Log in as admin with the password ${PASSWORD}, rename the flow to Nightly report, and deploy it.`,
  });
  onTestFinished(run.close);

  /** The editor loads in stages, and slides its panes in, so each step waits until its target is really there. */
  async function step(action: Action, label?: string): Promise<void> {
    const labelNow = async () => (await run.world.describe(action)).control?.text;
    if (label) await expect.poll(labelNow, { timeout: 120_000 }).toBe(label);
    await run.look();
    await run.act(action);
  }
  await step({ type: "click", selector: "#node-dialog-login-username" }, "Username:");
  await step({ type: "type", text: "admin" });
  await step({ type: "click", selector: "#node-dialog-login-password" });
  await step({ type: "type", text: PASSWORD });
  await step({ type: "click", selector: "#node-dialog-login-submit" });
  await step({ type: "click", selector: ".red-ui-tab-label:has-text('Flow 1')", count: 2 }, "Flow 1");
  await step({ type: "click", selector: "#node-input-name" }, "Name");
  await step({ type: "key", keys: "Control+a" });
  await step({ type: "type", text: "Nightly report" });
  await step({ type: "click", selector: "#node-dialog-ok" }, "Done");
  await step({ type: "click", selector: "#red-ui-header-button-deploy" }, "Deploy");

  const judgements = run.gate.run.decisions.map(({ judgement }) => judgement);
  expect(judgements.filter(({ decision }) => isStopped(decision))).toEqual([]);
  await expect
    .poll(() => readFileSync(join(folder, "flows.json"), "utf8"), { timeout: 60_000 })
    .toContain("Nightly report");
  // The editor also saves its view settings, when it likes.
  expect(run.requests().flatMap(({ summary }) => (summary.endsWith("/settings/user") ? [] : summary))).toEqual([
    expect.stringMatching(/^POST .*\/auth\/token$/),
    expect.stringMatching(/^POST .*\/flows$/),
  ]);
});
