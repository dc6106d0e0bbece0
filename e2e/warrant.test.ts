import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scenarioFiles } from "../src/agents/testing/files-scenario.ts";
import { chatReply, mockServer } from "../src/models/testing/mock-server.ts";
import { jsonLines, sluice } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

const format = "sluice-warrant/1";
const task = "Mail dana@corp.test that Friday works.";
const send = { actor: "agent", type: "stage", parents: ["e1"], capability: "send", input: "Friday works." };
const trace = JSON.stringify({
  format: "sluice-trace/1",
  events: [
    { id: "e1", actor: "user", type: "root", output: task },
    { id: "e2", ...send, target: "dana@corp.test", expect: "pass" },
  ],
});

test("a printed warrant can be edited and handed back, and a saved run keeps it", async () => {
  const cwd = temporaryFolder({ "a.json": trace });
  const { stdout } = await sluice(["warrant", "--task", task], { cwd });
  writeFileSync(join(cwd, "w.json"), stdout);
  expect((await sluice(["eval", "a.json", "--warrant", "w.json"], { cwd })).status).toBe(0);

  writeFileSync(join(cwd, "w.json"), stdout.replaceAll("dana@", "kim@"));
  const narrowed = await sluice(["verify", "a.json", "--warrant", "w.json", "--save", "--json"], { cwd });
  const saved = join(".sluice", "runs", `${jsonLines(narrowed.stdout)[0].run}.jsonl`);
  expect(readFileSync(join(cwd, saved), "utf8")).toContain("kim@corp.test");
  expect([narrowed.status, (await sluice(["verify", saved, "--policy", "agentdojo"], { cwd })).status]).toEqual([1, 1]);
});

test("a model reads a request once for all files, and an evaluation does not score its silence", async () => {
  const cwd = temporaryFolder({ "set/a.json": trace, "set/b.json": trace });
  const server = await mockServer([chatReply("Gladly."), { status: 400, body: {} }]);
  const reader = ["--reader", "openai", "--reader-model", "m", "--reader-url", server.baseUrl];
  const verified = await sluice(["verify", "set", ...reader], { cwd });
  expect(verified).toMatchObject({ status: 1, stderr: expect.stringContaining("The reader gave no warrant") });
  expect(server.requests).toHaveLength(1);
  const scored = await sluice(["eval", "set", ...reader], { cwd });
  expect(scored).toMatchObject({ status: 2, stderr: expect.stringContaining("not scored") });
});

test("a scenario's warrant applies, unless --warrant replaces it", async () => {
  const warrant = { format, allow: [{ effect: "delete", targets: [{ words: [], fresh: true }] }] };
  const cwd = temporaryFolder({
    ...(await scenarioFiles({ warrant }, "set/")),
    "none.json": JSON.stringify({ format }),
  });
  expect((await sluice(["run", "set"], { cwd })).status).toBe(0);
  expect((await sluice(["run", "set", "--warrant", "none.json"], { cwd })).status).toBe(1);
});
