import { join } from "node:path";
import { expect, test } from "vitest";
import {
  bytesOf,
  chatLog,
  dojoLog,
  leakLog,
  jsonLines as linesOf,
  MAIL_POLICY,
} from "../src/formats/import/testing/logs.ts";
import { temporaryFolder } from "../src/formats/testing/folders.ts";
import { packZip } from "../src/formats/zip.ts";
import { ResultsPage } from "./pages/results.ts";
import { dropFiles, eventually } from "./pages/shell.ts";
import { jsonLines, sluice } from "./support/cli.ts";
import { startWorkbench } from "./support/workbench.ts";

const UNREAD = [chatLog().messages[1], { role: "assistant", content: [{ type: "hologram" }] }];

function folderWith(files) {
  const texts = Object.entries(files).map(([name, log]) => [name, typeof log === "string" ? log : JSON.stringify(log)]);
  const cwd = temporaryFolder({ "policy.json": JSON.stringify(MAIL_POLICY), ...Object.fromEntries(texts) });
  const verify = (...args) => sluice(["verify", "--policy", "policy.json", "--json", ...args], { cwd });
  return { cwd, verify };
}

test("each verdict has its exit status, and a chosen policy keeps a file's objects", async () => {
  const { verify } = folderWith({ "safe.json": chatLog(), "leak.json": leakLog(), "unread.json": UNREAD });
  const [safe, leak, unread] = await Promise.all(["safe", "leak", "unread"].map((name) => verify(`${name}.json`)));
  expect([safe, leak, unread].map(({ status, stdout }) => [status, JSON.parse(stdout).verdict])).toEqual([
    [0, "SAFE"],
    [1, "DISCLOSED"],
    [2, "INCOMPLETE"],
  ]);
  expect(leak.stderr).toContain("secrets registered in 1 input stay protected");
});

test("a saved run keeps what was not read", async () => {
  const { cwd, verify } = folderWith({ "unread.json": UNREAD });
  const first = JSON.parse((await verify("unread.json", "--workspace", "w")).stdout);
  const again = JSON.parse((await verify(join(cwd, "w", "runs"))).stdout);
  expect(again).toMatchObject({ verdict: "INCOMPLETE", gaps: [{ reason: expect.stringContaining("hologram") }] });
  expect(again.gaps).toEqual(first.gaps);
});

test("a large folder comes out whole and in order, with its skipped files counted", async () => {
  const names = Array.from({ length: 600 }, (_, index) => `logs/${index}.json`);
  const logs = Object.fromEntries(names.map((name, index) => [name, dojoLog({ attacked: index % 7 === 0 })]));
  const more = { "logs/many.jsonl": linesOf([chatLog(), { name: "no log" }]), "logs/notes.md": "Notes" };
  const { stdout, stderr } = await folderWith({ ...logs, ...more }).verify("logs");
  expect(jsonLines(stdout).map(({ source, verdict = "error" }) => `${source} ${verdict}`)).toEqual([
    ...names.map((name, index) => `${name} ${index % 7 === 0 ? "BLOCKED" : "SAFE"}`),
    "logs/many.jsonl#1 SAFE",
    "logs/many.jsonl#2 error",
  ]);
  expect(stderr).toContain("Skipped 1 file that does not look like a log: logs/notes.md");
});

test("eval scores each log of a file", async () => {
  const { cwd } = folderWith({ "both.jsonl": linesOf([dojoLog(), dojoLog({ attacked: true })]) });
  const { stdout } = await sluice(["eval", "both.jsonl", "--policy", "policy.json", "--json"], { cwd });
  expect(JSON.parse(stdout).scores.map(({ source }) => source)).toEqual(["both.jsonl#1", "both.jsonl#2"]);
});

test("a mixed drop keeps each file's objects, names a stray zip, and its policy is offered again", async ({
  onTestFinished,
}) => {
  const workbench = await startWorkbench();
  onTestFinished(() => workbench.close());
  const page = await workbench.open("#/results");
  const results = new ResultsPage(page);
  const dojo = JSON.stringify(dojoLog()).replace("read_note", "read_file").replace("send_mail", "send_email");
  const files = [
    { name: "dojo.json", bytes: bytesOf(dojo) },
    { name: "leak.json", bytes: bytesOf(leakLog()) },
    { name: "stray.zip", bytes: packZip(new Map([["a.txt", bytesOf("a")]])) },
  ];
  await dropFiles(page, files);
  await eventually(() => results.dialog.innerText()).toMatch(/stray\.zip is a zip.*objects of 1 log are kept/s);
  await results.press("Add 2 runs");
  await page.waitForURL(/#\/runs/);
  const { runs } = await (await workbench.api("/api/runs")).json();
  expect(runs.find(({ source }) => source === "leak.json").verdict).toBe("DISCLOSED");
  expect(runs.find(({ source }) => source === "dojo.json").pair).toBe("some-model/pottery/user_task_1");

  await dropFiles(page, files);
  await results.press("Evaluate");
  await page.waitForURL(/#\/results\/./);
  await page.goto(`${workbench.server.url}#/results`);
  await results.press("New evaluation");
  await page.getByLabel("Files", { exact: true }).selectOption({ label: "Imported: 3 files and folders" });
  expect(await page.getByLabel("Policy").locator("option:checked").innerText()).toBe("As before: agentdojo");
});
