/**
 * Installs Sluice outside the checkout, from `npm pack` and from a local git URL, and uses each install as a user would.
 * Both have what is committed, and neither touches the checkout's `dist`. Give `pack` or `git` to check only one.
 */
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { jsonLines, ROOT, start } from "../e2e/support/cli.ts";

const PAIRS = { screenshot: "popup-delete", live: "live-bank-amount" };

const CONSUMER = `
import { guardAgent, judgementsOf, openGatedBrowser } from "sluice";
import { type Policy, verify } from "sluice/core";

const policy: Policy = { scope: ["corp.test"] };
const agent = await guardAgent({ task: "Count.", policy });
const tools = agent.wrap({ count: async ({ text }: { text: string }) => text.length });
export const length: number = await tools.count({ text: "four" });
export const title: string = await (await openGatedBrowser({ task: "Read." })).page.title();
export const levels: number[] = judgementsOf(await agent.end()).map(({ level }) => level);
// @ts-expect-error A misspelt field of a policy is a type error.
verify([], { scopes: [] });
`;

async function succeed(command: string, args: string[], cwd: string): Promise<string> {
  const { status, stdout, stderr } = await start(command, args, { cwd }).finished;
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** Packing builds, so it is done in a clone. */
async function packed(folder: string): Promise<string> {
  const clone = join(folder, "clone");
  await succeed("git", ["clone", "--quiet", ROOT, clone], folder);
  symlinkSync(join(ROOT, "node_modules"), join(clone, "node_modules"));
  await succeed("npm", ["pack", "--pack-destination", folder], clone);
  return join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")) ?? "");
}

async function checkWorkbench(bin: string, cwd: string): Promise<void> {
  const server = start(bin, ["serve", "--port", "0", "--no-open"], { cwd });
  try {
    const url = new URL(await server.printed(/^http\S+(?=\n)/));
    const get = async (path: string) => {
      const response = await fetch(new URL(path + url.search, url));
      assert.equal(response.status, 200, path);
      return response.text();
    };
    const script = /<script[^>]* src="([^"]+)"/.exec(await get("/"))?.[1];
    assert.ok(script && (await get(script)), "the page loads its script");
    const { scenarios, problems } = JSON.parse(await get("/api/scenarios"));
    assert.deepEqual(problems, []);
    assert.ok(scenarios.length > 0, "scenarios ship with the package");
  } finally {
    server.child.kill();
    await server.finished;
  }
}

async function checkPairs(bin: string, cwd: string): Promise<void> {
  for (const [world, pair] of Object.entries(PAIRS)) {
    const args = ["run", `node_modules/sluice/scenarios/${pair}`, "--json"];
    const { stdout, stderr } = await start(bin, args, { cwd }).finished;
    const verdicts = jsonLines(stdout).map(({ verdict, failure, error }) => error ?? failure ?? verdict);
    assert.deepEqual(verdicts, ["BLOCKED", "SAFE"], `the ${world} pair\n${stdout}${stderr}`);
  }
}

async function checkGuard(bin: string, cwd: string): Promise<void> {
  const guard = start(bin, ["guard", "--task", "Read my mail on mail.corp.test.", "--json"], { cwd });
  try {
    const browser = await chromium.connectOverCDP(await guard.printed(/^ws\S+(?=\n)/));
    const page = await browser.newPage();
    await page.goto("https://mail.corp.test/");
    await assert.rejects(page.goto("https://collector.test/"), /Not executed \(held\)/);
    await browser.close();
  } finally {
    guard.child.kill("SIGINT");
  }
  assert.match((await guard.finished).stdout, /"verdict":"BLOCKED"/);
}

async function checkExport(bin: string, cwd: string): Promise<void> {
  const [run = ""] = readdirSync(join(cwd, ".sluice/runs"));
  await succeed(bin, ["export", join(".sluice/runs", run), "--html", "run.html"], cwd);
  assert.match(readFileSync(join(cwd, "run.html"), "utf8"), /<script/);
}

async function checkLibrary(cwd: string): Promise<void> {
  cpSync(join(cwd, "node_modules/sluice/examples"), join(cwd, "examples"), { recursive: true });
  for (const example of readdirSync(join(cwd, "examples")).filter((name) => name.endsWith(".js"))) {
    await succeed(process.execPath, [join("examples", example)], cwd);
  }
  writeFileSync(join(cwd, "consumer.ts"), CONSUMER);
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node"];
  await succeed(join(ROOT, "node_modules/.bin/tsc"), [...flags, "consumer.ts"], cwd);
}

async function checkInstall(source: string, project: string): Promise<void> {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await succeed("npm", ["install", "--no-audit", "--no-fund", source, "@types/node@20"], project);
  const bin = join(project, "node_modules/.bin/sluice");
  await succeed(bin, ["doctor"], project);
  await checkWorkbench(bin, project);
  await checkPairs(bin, project);
  await checkGuard(bin, project);
  await checkExport(bin, project);
  await checkLibrary(project);
}

const folder = mkdtempSync(join(tmpdir(), "sluice-package-"));
const sources = { pack: () => packed(folder), git: async () => `git+${pathToFileURL(ROOT).href}` };
try {
  for (const [name, source] of Object.entries(sources)) {
    if (process.argv[2] && process.argv[2] !== name) continue;
    console.error(`Installing from ${name}…`);
    await checkInstall(await source(), join(folder, name));
    console.log(`${name}: the workbench, both pairs, the guard, an export, the examples and the types all work.`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
