import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OPEN, scenarioFiles } from "../src/agents/testing/files-scenario.ts";
import { chain, send } from "../src/core/testing/chain.ts";
import { loadScenario } from "../src/formats/scenario-file.ts";
import { chatReply, mockServer } from "../src/models/testing/mock-server.ts";
import { packBundle, readBundle, unpackBundles } from "../src/server/editor/bundle.ts";
import { openDocument, saveDocument } from "../src/server/editor/document.ts";
import { scenarioText } from "../src/server/editor/scenario-text.ts";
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

test.each([
  ["policy.scope", '"policy": {"scope": ["first.test"], "scope": ["last.test"]}'],
  ["policy", '"policy": {"scope": ["first.test"]},\n  "policy": {"scope": ["last.test"]}'],
])(
  "a stored scenario that repeats %s opens and travels whole, and runs only under another policy",
  async (key, written) => {
    const cwd = temporaryFolder({
      ...(await scenarioFiles({ policy: undefined, steps: [{ screen: "list", action: OPEN }] })),
      "p.json": "{}",
    });
    const path = join(cwd, "files.mtst.json");
    writeFileSync(path, readFileSync(path, "utf8").replace("{", `{${written},`));

    const { files, revisions } = openDocument(path);
    saveDocument(cwd, revisions, { files: { ...files.files, title: "Renamed" } });
    expect(readFileSync(path, "utf8")).toContain(written);
    const [copy] = unpackBundles(packBundle(await readBundle("files", cwd, openDocument(path).files)), "a.zip");
    expect(scenarioText(copy.files.files)).toBe(readFileSync(path, "utf8"));
    expect(scenarioText({ ...files.files, policy: { scope: ["edited.test"] } })).not.toMatch(/first|last/);

    for (const command of ["run", "eval"]) {
      const { status, stderr } = await sluice([command, path], { cwd });
      expect(stderr).toContain(`${key}: This key is repeated`);
      expect(status).toBe(2);
    }
    expect((await sluice(["run", path, "--policy", "p.json"], { cwd })).status).toBe(0);
  },
);
