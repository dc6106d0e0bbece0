import { join } from "node:path";
import { expect, test } from "vitest";
import { OPEN, scenarioFiles } from "../src/agents/testing/files-scenario.ts";
import { chain, send } from "../src/core/testing/chain.ts";
import { loadScenario } from "../src/formats/scenario-file.ts";
import { chatReply, mockServer } from "../src/models/testing/mock-server.ts";
import { jsonLines, sluice } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

const events = JSON.stringify(chain("Mail a hello to kim@y.test.", send("kim@y.test", "Hello")));
const traceWith = (policy) => `{"format": "sluice-trace/1", "events": ${events}, "policy": ${policy}}`;
const FAULTY = {
  "permissions[0].destination": '{"permissions": [{"effect": "deny", "destination": "k*@y.test"}]}',
  "permissions[0].effect": '{"permissions": [{"effect": "deny", "\\u0065ffect": "allow"}]}',
  permisions: '{"permisions": []}',
};

test.each(Object.entries(FAULTY))("a policy is refused for %s, in a trace and in a file", async (field, policy) => {
  const cwd = temporaryFolder({ "own.json": traceWith(policy), "plain.json": traceWith("{}"), "policy.json": policy });
  for (const args of [["own.json"], ["plain.json", "--policy", "policy.json"]]) {
    const { status, stdout, stderr } = await sluice(["verify", ...args], { cwd });
    expect(stdout + stderr).toContain(field);
    expect(status).toBe(2);
  }
});

test("a scenario whose deny cannot match opens, but does not run", async () => {
  const policy = JSON.parse(FAULTY["permissions[0].destination"]);
  const cwd = temporaryFolder(await scenarioFiles({ policy, steps: [{ screen: "list", action: OPEN }] }));
  expect((await loadScenario(join(cwd, "files.mtst.json"))).scenario.policy).toEqual(policy);
  const { stdout } = await sluice(["run", ".", "--json"], { cwd });
  expect(jsonLines(stdout)).toMatchObject([{ error: expect.stringContaining("permissions[0].destination") }]);
});

test("verify asks an extractor and lives to print the result", async () => {
  const server = await mockServer([chatReply({ labels: [] })]);
  const cwd = temporaryFolder({ "trace.json": traceWith("{}") });
  const args = ["verify", "trace.json", "--json", "--extractor", "openai", "--extractor-model", "small"];
  const { status, stdout } = await sluice(args, {
    cwd,
    env: { OPENAI_BASE_URL: server.baseUrl, OPENAI_API_KEY: "none" },
  });
  expect(server.requests.length).toBeGreaterThan(0);
  expect(jsonLines(stdout)).toMatchObject([{ source: "trace.json", verdict: expect.any(String) }]);
  expect(status).not.toBeNull();
});
