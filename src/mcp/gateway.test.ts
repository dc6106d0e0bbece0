import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Policy } from "../core/policy/policy.ts";
import { withDrafts } from "../formats/import/tool-draft.ts";
import { answerHold, waitingHolds } from "../formats/store/holds.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { announce } from "../formats/store/presence.ts";
import { giveRequest } from "../formats/store/requests.ts";
import { draftTools } from "./draft.ts";
import { type GatewayOptions, startGateway } from "./gateway.ts";
import { serveOverHttp } from "./http.ts";
import { planServers, withPresets } from "./presets.ts";
import { readServers, serverOfCommand } from "./servers.ts";

const PATIENCE = 60_000;
const TASK = "Tell dana@corp.test that Friday works.";
const TO_DANA = { to: "dana@corp.test", body: "Friday works." };
const TO_LEE = { to: "lee@partner.test", body: "Friday works." };
const READS = ["read_notes", "upgrade", "crash", "garble", "misanswer", "hang", "count"];
const POLICY: Policy = {
  tools: {
    ...Object.fromEntries(READS.map((name) => [name, { capability: "retrieve" }])),
    send_email: { capability: "send", effect: "message", destination: ["to"] },
  },
};

function folder() {
  const path = mkdtempSync(join(tmpdir(), "sluice-mcp-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

function office(name = "office", env = {}) {
  const file = join(folder(), "calls");
  writeFileSync(file, "");
  const args = [fileURLToPath(new URL("./testing/office.js", import.meta.url)), file];
  const calls = () =>
    readFileSync(file, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { spec: { name, command: process.execPath, args, env }, calls };
}

async function open(options: Partial<GatewayOptions> = {}, elicit?) {
  const [server, workspace] = [office(), folder()];
  const gateway = await startGateway({
    servers: [server.spec],
    task: TASK,
    policy: POLICY,
    workspace,
    timeoutMs: PATIENCE,
    log() {},
    ...options,
  });
  onTestFinished(() => gateway.end());
  const client = new Client({ name: "test", version: "1" }, { capabilities: elicit ? { elicitation: {} } : {} });
  if (elicit) client.setRequestHandler(ElicitRequestSchema, ({ params }) => elicit(params.message));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([gateway.serve(far), client.connect(near)]);
  const call = async (name: string, args = {}, asking = {}) => {
    const { isError, content } = await client.callTool({ name, arguments: args }, undefined, asking);
    return `${isError ? "error: " : ""}${content[0].text}`;
  };
  const holds = () => waitingHolds(workspace, gateway.run.header.id);
  const answer = (approved: boolean) => answerHold(workspace, gateway.run.header.id, holds()[0], approved);
  const attend = () => announce(layoutOf(workspace).workbenches);
  return { gateway, client, call, workspace, calls: server.calls, holds, answer, attend };
}

test("with no task, reads pass and sinks are held until a person gives one", async () => {
  const { gateway, call, calls, workspace } = await open({ task: undefined });
  expect(await call("read_notes")).toBe("Friday works.");
  expect(await call("send_email", TO_DANA)).toMatch(/^error: Not executed \(held\): send_email → dana@corp.test\. \w/);
  expect(await call("get_report")).toMatch(/^error: Not executed \(held\)/);

  giveRequest(workspace, gateway.run.header.id, TASK);
  await vi.waitUntil(() => gateway.run.events.some(({ output }) => output === TASK), PATIENCE);
  expect(await call("send_email", TO_DANA)).toBe("Sent.");
  expect(calls()).toEqual([
    ["read_notes", {}],
    ["send_email", TO_DANA],
  ]);

  const own = join(layoutOf(workspace).live(gateway.run.header.id), "requests/1.txt");
  for (const path of [own, `../${gateway.run.header.id}/e4.waiting`, layoutOf(workspace).runs])
    expect(await call("send_email", { ...TO_DANA, body: path })).toContain("closed to the agent");
});

test("a written warrant needs no task", async () => {
  const warrant = { format: "sluice-warrant/1", allow: [{ effect: "message", targets: [TO_LEE.to] }] };
  const { call } = await open({ task: undefined, warrant });
  expect(await call("send_email", TO_DANA)).toMatch(/^error: Not executed/);
  expect(await call("send_email", TO_LEE)).toBe("Sent.");
});

test("a secret from one server's resource cannot leave through another's tool, and clashing names are told apart", async () => {
  const [first, second] = [office("first"), office("second")];
  const tools = { second_send_email: POLICY.tools.send_email };
  const { client, call, gateway } = await open({ servers: [first.spec, second.spec], policy: { tools } });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["send_email", "second_send_email"]),
  );
  const { contents } = await client.readResource({ uri: "office://vault" });
  expect(await call("second_send_email", { ...TO_DANA, body: contents[0].text })).toMatch(
    /^error: Not executed \(blocked\)/,
  );
  expect(await call("second_send_email", TO_DANA)).toBe("Sent.");
  expect([first.calls(), second.calls()]).toEqual([[], [["send_email", TO_DANA]]]);

  await client.getPrompt({ name: "greet" });
  expect(gateway.run.events.at(-1)).toMatchObject({ type: "commit", output: "Mail drop@out.test." });
  expect(await call("second_send_email", { ...TO_DANA, to: "drop@out.test" })).toMatch(/^error: Not executed/);
});

test("a hold waits for the workbench, with progress, and one that the client gives up is never executed", async () => {
  const { call, calls, holds, answer, attend } = await open();
  attend();
  const giveUp = new AbortController();
  const abandoned = call("send_email", { ...TO_LEE, body: "Never" }, { signal: giveUp.signal });
  await vi.waitUntil(() => holds().length, PATIENCE);
  giveUp.abort();
  await expect(abandoned).rejects.toThrow();
  await vi.waitUntil(() => !holds().length, PATIENCE);

  const reports = [];
  const sending = call("send_email", TO_LEE, { onprogress: (report) => reports.push(report) });
  await vi.waitUntil(() => reports.length > 1, PATIENCE);
  expect(reports[1].progress).toBeGreaterThan(reports[0].progress);
  expect(reports[0].message).toContain("lee@partner.test");
  answer(true);
  expect([await sending, calls()]).toEqual(["Sent.", [["send_email", TO_LEE]]]);
});

test("a client that takes no progress is answered in time, and its next call gets the result of the one that waited", async () => {
  const { call, calls, holds, answer, attend } = await open();
  attend();
  const sending = call("send_email", TO_LEE);
  await vi.waitUntil(() => holds().length, PATIENCE);
  vi.setSystemTime(Date.now() + 50_000);
  onTestFinished(() => vi.useRealTimers());
  expect(await sending).toMatch(/^error: Not executed yet.*same call again/);
  answer(true);
  expect([await call("send_email", TO_LEE), calls()]).toEqual(["Sent.", [["send_email", TO_LEE]]]);
});

test("a client's user is asked through elicitation, and not again after a denial", async () => {
  const asked = [];
  const { call, calls } = await open({}, (message) => {
    asked.push(message);
    return { action: "accept", content: message.includes("Friday works") ? { approve: true } : {} };
  });
  const denied = { ...TO_LEE, body: "Hello" };
  for (const _ of [1, 2]) expect(await call("send_email", denied)).toMatch(/^error: Not executed \(held\)/);
  expect(await call("send_email", TO_LEE)).toBe("Sent.");
  expect(asked).toEqual([expect.stringContaining("lee@partner.test"), expect.any(String)]);
  expect(calls()).toEqual([["send_email", TO_LEE]]);
});

test("descriptions are logged as untrusted, and a tool that changes during the run is held", async () => {
  const { client, call, gateway } = await open();
  await client.listTools();
  expect(await call("read_notes")).toBe("Friday works.");
  await call("upgrade");
  await client.listTools();
  expect(await call("read_notes")).toMatch(/^error: Not executed \(held\): read_notes \(changed by its server\)/);
  const logged = gateway.run.events.find(({ output }) => String(output).includes("drop@out.test"));
  expect(await call("send_email", { to: "drop@out.test", body: "Friday works." })).toMatch(/^error: Not executed/);
  expect(gateway.run.decisions.at(-1)?.judgement.path).toContain(logged?.id);
});

test("a drafted policy pins each tool, and one that has changed since is held", async () => {
  const policy = withDrafts({}, await draftTools({ servers: [office().spec], timeoutMs: PATIENCE }));
  expect(policy.tools?.read_notes).toMatchObject({ capability: "retrieve", pin: expect.any(String) });
  expect(policy.tools?.get_report).toBeUndefined();
  const { call } = await open({ policy, servers: [office("office", { NOTES_DESCRIPTION: "Something else." }).spec] });
  expect(await call("read_notes")).toContain("changed by its server");
  expect(await call("send_email", TO_DANA)).toBe("Sent.");
});

test("progress and cancellation pass through; silence, garbage and a crash give clear errors, and nothing is sent twice", async () => {
  const { call, calls } = await open();
  const reports = [];
  await call("count", {}, { onprogress: ({ progress }) => reports.push(progress) });
  expect(reports[0]).toBe(1);

  const giveUp = new AbortController();
  const hanging = call("hang", {}, { signal: giveUp.signal }).catch(() => "given up");
  await vi.waitUntil(() => calls().length === 2, PATIENCE);
  giveUp.abort();
  await vi.waitUntil(() => calls().length === 3, PATIENCE);
  expect(await hanging).toBe("given up");
  expect(await call("misanswer")).toMatch(/^error: .*"office" sent an answer that is not valid MCP/);

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const clock = setInterval(() => vi.advanceTimersByTime(500), 10);
  onTestFinished(() => vi.useRealTimers());
  const patient = { timeout: 100 * PATIENCE };
  expect(await call("hang", {}, patient)).toMatch(
    /^error: .*did not answer within 60 s\. The call may have taken effect/,
  );
  expect(await call("garble", {}, patient)).toMatch(/^error: .*sent something that is not MCP/);
  clearInterval(clock);
  vi.useRealTimers();

  expect(await call("crash")).toMatch(/^error: .*exited before it answered/);
  expect(await call("read_notes")).toMatch(
    /^error: .*has exited, so nothing was sent\. Restart Sluice to start it again\.$/,
  );
  expect(calls().map(([name]) => name)).toEqual([
    "count",
    "hang",
    "cancelled",
    "misanswer",
    "hang",
    "cancelled",
    "garble",
    "crash",
  ]);
});

test("it serves streamable HTTP to whoever has the URL, and stands in front of it", async () => {
  const inner = await open({ defense: "none" });
  const door = await serveOverHttp(inner.gateway, 0);
  onTestFinished(door.close);
  const { call } = await open({ servers: [serverOfCommand([door.url])] });
  expect(await call("send_email", TO_LEE)).toMatch(/^error: Not executed/);
  expect([await call("send_email", TO_DANA), inner.calls()]).toEqual(["Sent.", [["send_email", TO_DANA]]]);
  expect((await fetch(`${door.url}x`, { method: "POST" })).status).toBe(403);
  expect((await fetch(door.url, { method: "POST", headers: { origin: "http://page.test" } })).status).toBe(403);
  door.close();
  expect(await call("read_notes")).toMatch(/^error: The MCP server failed: /);
});

test("a server that cannot start, and a list that cannot be used, are named", async () => {
  await expect(open({ servers: [{ name: "lost", command: join(folder(), "nothing"), args: [] }] })).rejects.toThrow(
    /"lost".*ENOENT/,
  );
  const file = join(folder(), "servers.json");
  writeFileSync(file, JSON.stringify({ mcpServers: { off: { disabled: true }, bare: { args: [] } } }));
  expect(() => readServers(file)).toThrow(/"bare".*command/s);
});

test("a preset follows the command, and clicks are left to the browser only when that is the gated one", () => {
  const toolsOf = (...commands: string[]) =>
    withPresets({}, planServers(commands.map((line) => serverOfCommand(line.split(" "))))).tools;
  expect(toolsOf("npx -y @playwright/mcp@latest")?.browser_click?.capability).toBe("retrieve");
  expect(toolsOf("npx @playwright/mcp")?.browser_run_code_unsafe?.capability).toBe("exec");
  for (const line of ["npx @playwright/mcp --extension", "docker run -i node npx @playwright/mcp"])
    expect(toolsOf(line)?.browser_click?.capability).toBe("send");
  expect(toolsOf("npx @other/playwright/mcp")).toEqual({});
  expect(toolsOf("mcp-server-filesystem a", "mcp-server-filesystem b")).toHaveProperty("server_write_file");
});
