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

test("importing the library hooks none of the program's signals", async () => {
  const script = 'await import("sluice"); console.log(process.listenerCount("SIGINT"))';
  const { stdout } = await start(process.execPath, ["--input-type=module", "-e", script]).finished;
  expect(stdout).toBe("0\n");
});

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
