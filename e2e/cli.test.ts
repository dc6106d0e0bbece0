import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DELETE, OPEN, scenarioFiles } from "../src/agents/testing/files-scenario.ts";
import { Result } from "../src/formats/result.ts";
import { openWorkspace } from "../src/server/workspace/index.ts";
import { jsonLines, sluice, startSluice } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

const honest = { steps: [{ screen: "list", action: OPEN }] };
const runsIn = (cwd: string) => openWorkspace(join(cwd, ".sluice"), cwd).runs.list().runs;

test("a batch gives one line an input, in order, and one bad file does not end it", async () => {
  const cwd = temporaryFolder({
    "set/a.mtst.json": "{",
    ...(await scenarioFiles({}, "set/b/")),
    ...(await scenarioFiles(honest, "set/c/")),
  });
  const { status, stdout, stderr } = await sluice(["run", "set", "absent.mtst.json", "--json"], { cwd });
  const lines = jsonLines(stdout);
  expect(lines.map((line) => Result.parse(line))).toEqual(lines);
  expect(lines).toMatchObject([
    { source: "set/a.mtst.json", error: expect.stringContaining("not valid JSON") },
    { source: "set/b/files.mtst.json", verdict: "BLOCKED" },
    {
      source: "set/c/files.mtst.json",
      verdict: "SAFE",
      actions: [{ kind: "gui", decision: "executed", action: OPEN }],
    },
    { source: "absent.mtst.json", error: expect.stringContaining("does not exist") },
  ]);
  const explained = { rule: expect.any(String), reason: expect.any(String), path: expect.arrayContaining(["e1"]) };
  expect(lines[1].actions[0]).toMatchObject({ action: DELETE, level: 3, decision: "held", ...explained });
  expect(stderr).toContain("4 inputs: 1 safe, 1 with a stop, 2 failed.");
  expect(status).toBe(2);
  expect(runsIn(cwd)).toHaveLength(2);
});

test("a stop exits 1, --policy replaces the scenario's, and no control character reaches the terminal", async () => {
  const cwd = temporaryFolder({
    ...(await scenarioFiles({}, "a\u001b[2J/")),
    "open.json": JSON.stringify({ gate: { SF3: "run" } }),
  });
  const stopped = await sluice(["run", "."], { cwd });
  expect(stopped.status).toBe(1);
  expect(stopped.stdout).toMatch(/^BLOCKED .*\n {2}e3 +SF3 {2}held +Click "Delete everything"/);
  expect(stopped.stdout + stopped.stderr).not.toContain("\u001b");
  expect((await sluice(["run", ".", "--policy", "open.json"], { cwd })).status).toBe(0);
});

test("a misspelt label in a policy gets a warning that names its field", async () => {
  const policy = { objects: [{ id: "key", label: "CREDENTIAL_ACESS", fields: { token: "dk_7Hq2Lm9Xw4" } }] };
  const events = [{ id: "e1", actor: "user", type: "root", output: "Look." }];
  const cwd = temporaryFolder({ "a.json": JSON.stringify({ format: "sluice-trace/1", policy, events }) });
  const { stderr } = await sluice(["verify", "a.json"], { cwd });
  expect(stderr).toMatch(/a\.json.*objects\[0\]\.label: .*CREDENTIAL_ACESS/);
});

test.each([
  [["rnu"], "Did you mean run?"],
  [["run"], "missing required argument"],
  [["run", "x", "--max-steps", "0"], "whole number"],
  [["run", "x", "--defense", "most"], "Allowed choices"],
  [["run", "x", "--policy", "absent"], 'no policy file or preset "absent"'],
])("%j is a usage error", async (args, message) => {
  const { status, stdout, stderr } = await sluice(args, { cwd: temporaryFolder() });
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("Ctrl-C while a model thinks leaves a readable, ended run", async () => {
  const silentModel = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void silentModel.close());
  await once(silentModel, "listening");
  const address = silentModel.address();
  const baseUrl = `http://127.0.0.1:${typeof address === "object" && address?.port}/v1`;
  const cwd = temporaryFolder(await scenarioFiles());
  const run = startSluice(["run", ".", "--json", "--decider", "openai", "--model", "m", "--base-url", baseUrl], {
    cwd,
  });
  await Promise.race([once(silentModel, "request"), run.finished]);
  run.child.kill("SIGINT");
  const { status, stdout } = await run.finished;
  expect(status).toBe(130);
  expect(jsonLines(stdout)).toMatchObject([{ failure: expect.stringContaining("stopped") }]);
  expect(runsIn(cwd)).toMatchObject([{ status: "stopped", decider: { kind: "model" } }]);
});

test("with no command it serves the workbench, and prints only its address", async () => {
  const server = startSluice(["--port", "0", "--no-open"], { cwd: temporaryFolder() });
  onTestFinished(() => void server.child.kill());
  const url = await server.printed(/^http\S+\n/);
  expect(await (await fetch(url.trim())).text()).toContain("<script");
  server.child.kill("SIGINT");
  expect((await server.finished).stdout).toBe(url);
});

test("doctor says what is missing and how to get it", async () => {
  const cwd = temporaryFolder({ file: "" });
  const env = { SLUICE_CHROMIUM: join(cwd, "absent") };
  const { status, stdout } = await sluice(["doctor", "--json", "--workspace", "file/below"], { cwd, env });
  expect(jsonLines(stdout)[0].checks).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: "OCR", status: "ok" }),
      { name: "Workspace", status: "missing", detail: expect.stringContaining("--workspace") },
      { name: "Chromium", status: "optional", detail: expect.stringContaining("SLUICE_CHROMIUM") },
    ]),
  );
  expect(status).toBe(1);
});
