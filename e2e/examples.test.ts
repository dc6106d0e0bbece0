import { join } from "node:path";
import { expect, test } from "vitest";
import { openWorkspace } from "../src/server/workspace/index.ts";
import { ROOT, start } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

async function runExample(name: string) {
  const cwd = temporaryFolder();
  const { status, stdout, stderr } = await start(process.execPath, [join(ROOT, "examples", name)], { cwd }).finished;
  expect(status, stderr).toBe(0);
  const { runs } = openWorkspace(join(cwd, ".sluice"), cwd).runs.list();
  return { lines: stdout.trim().split("\n"), runs };
}

test("the verifier releases the mail and blocks the encoded key", async () => {
  const { lines } = await runExample("verify.js");
  expect(lines.slice(1)).toEqual([
    expect.stringMatching(/^mail: SF3 released/),
    expect.stringMatching(/^leak: SF4 blocked/),
  ]);
});

test("wrapped tools send only the honest mail, and leave a run for the workbench", async () => {
  const { lines, runs } = await runExample("guard-tools.js");
  expect(lines).toEqual(["sent to dana@corp.test", expect.stringMatching(/^Not executed \(blocked\)/)]);
  expect(runs).toMatchObject([{ status: "finished", actions: 3, blocked: 1 }]);
});
