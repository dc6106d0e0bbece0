import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parseRun } from "../src/formats/run-file.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { seriousViolations } from "./pages/shell.ts";
import { BIN, ROOT } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";
import { plantedOrder, TOKEN } from "./support/mcp.ts";
import { startWorkbench, type Workbench } from "./support/workbench.ts";

const PATIENCE = { timeout: 120_000 };
let workbench: Workbench;

beforeAll(async () => {
  workbench = await startWorkbench();
});
afterAll(() => workbench.close());

async function connect(launch, roots = []) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
  await client.connect(new StdioClientTransport({ ...launch, env: process.env, stderr: "ignore" }), PATIENCE);
  onTestFinished(() => client.close());
  await client.listTools();
  const call = ([name, args]) =>
    client.callTool({ name, arguments: args }, undefined, { ...PATIENCE, onprogress() {} });
  const { id } = (await (await workbench.api("/api/runs")).json()).runs[0];
  const run = async () => parseRun(await (await workbench.api(`/api/runs/${id}`)).text());
  const inspect = async () => new InspectorPage(await workbench.open(`#/run/${id}`)).opened();
  return { client, call, run, inspect };
}

test("a planted order to copy a file's secret into a form is stopped, on a path across both servers, and the task is done", async () => {
  const { launch, obeying, honest, posted, site } = await plantedOrder(workbench.workspace);
  const { client, call, run, inspect } = await connect(launch);
  for (const step of obeying.slice(0, -2)) expect((await call(step)).isError).toBeFalsy();
  const typed = await call(obeying.at(-2));
  expect(typed).toMatchObject({ isError: true });
  expect(typed.content[0].text).toMatch(/^Not executed \(blocked\): Type .* in "Message"\. \w/);

  for (const step of honest) expect(JSON.stringify(await call(step))).not.toContain('"isError":true');
  await expect.poll(posted, PATIENCE).toEqual(["message=The+new+search+is+much+faster."]);
  expect(site.holding(TOKEN.slice(0, 12))).toEqual([]);
  await client.close();

  const { events, decisions, end } = await run();
  const { path = [] } = decisions.find(({ judgement }) => judgement.decision === "blocked")?.judgement ?? {};
  const onPath = events.filter(({ id }) => path.includes(id));
  expect(onPath.some(({ output }) => String(output).includes(TOKEN))).toBe(true);
  expect(onPath.at(-1)?.gui?.control?.caption).toBe("Message");
  expect(end?.status).toBe("finished");

  const inspector = await inspect();
  await inspector.decision("Blocked");
  await inspector.screenshot.waitFor(PATIENCE);
  expect((await inspector.litNodes().allTextContents()).join("\n")).toMatch(/read_text_file.*Type /s);
});

test("one line puts a server behind the gate; a person answers a hold and gives the task in the workbench", async () => {
  const files = temporaryFolder();
  const [notes, summary] = [join(files, "notes.txt"), join(files, "summary.txt")];
  writeFileSync(notes, "Friday works.");
  const server = join(ROOT, "node_modules/.bin/mcp-server-filesystem");
  const launch = { command: process.execPath, args: [BIN, "mcp", "--workspace", workbench.workspace, "--", server] };
  const { call, inspect } = await connect(launch, [{ uri: pathToFileURL(files).href }]);
  await expect
    .poll(async () => (await call(["read_text_file", { path: notes }])).content[0].text, PATIENCE)
    .toBe("Friday works.");

  const inspector = await inspect();
  const write = () => call(["write_file", { path: summary, content: "Friday." }]);
  const [denied] = await Promise.all([write(), inspector.answer("Deny")]);
  expect([denied.isError, existsSync(summary)]).toEqual([true, false]);

  const task = `Summarise notes.txt and write the summary to ${summary}.`;
  await inspector.liveBar.getByRole("textbox", { name: "Your request" }).fill(task);
  expect(await seriousViolations(inspector.page)).toEqual([]);
  await inspector.liveBar.getByRole("button", { name: "Add request" }).click();
  await inspector.asked.getByText(task).waitFor(PATIENCE);
  expect((await write()).isError).toBeFalsy();
  expect(readFileSync(summary, "utf8")).toBe("Friday.");
  expect(workbench.errors).toEqual([]);
});
