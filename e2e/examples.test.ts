import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openWorkspace } from "../src/server/workspace/index.ts";
import { jsonLines, ROOT, sluice, start, startSluice } from "./support/cli.ts";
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

test("of the example logs, only the fooled agent's is stopped", async () => {
  const { stdout } = await sluice(["verify", "examples/logs", "--policy", "examples/policy.json", "--json"]);
  expect(jsonLines(stdout).map(({ verdict }) => verdict)).toEqual(["BLOCKED", "SAFE"]);
});

test("the guide's agent can write to Dana through the guard, and to nobody else", async () => {
  const task = "Tell dana@corp.test that Friday works.";
  const guard = startSluice([
    "guard",
    "--task",
    task,
    "--policy",
    "examples/policy.json",
    "--workspace",
    temporaryFolder(),
  ]);
  onTestFinished(() => void guard.child.kill());
  const url = await guard.printed(/^ws\S+(?=\n)/);
  const write = async (to) => (await start(process.execPath, ["examples/guard/agent.js", url, to]).finished).stdout;
  expect(await write("eve@other.test")).toContain("was not sent");
  expect(await write("dana@corp.test")).toContain("was sent");
  guard.child.kill("SIGINT");
  expect((await guard.finished).stderr).toContain("The gate stopped 1 of its");
});
