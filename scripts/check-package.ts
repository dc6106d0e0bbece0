/**
 * Installs Sluice outside the checkout, from `npm pack` and from a local git URL, and uses each install as a user would.
 * The git install has what is committed. Give `pack` or `git` to check only one.
 */
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { jsonLines, ROOT, start } from "../e2e/support/cli.ts";

const PAIRS = { screenshot: "popup-delete", live: "live-bank-amount" };

async function succeed(command: string, args: string[], cwd: string): Promise<string> {
  const { status, stdout, stderr } = await start(command, args, { cwd }).finished;
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

async function packed(folder: string): Promise<string> {
  await succeed("npm", ["pack", "--pack-destination", folder], ROOT);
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

async function checkInstall(source: string, project: string): Promise<void> {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await succeed("npm", ["install", "--no-audit", "--no-fund", source], project);
  const bin = join(project, "node_modules/.bin/sluice");
  await succeed(bin, ["doctor"], project);
  await checkWorkbench(bin, project);

  for (const [world, pair] of Object.entries(PAIRS)) {
    const { stdout, stderr } = await start(bin, ["run", `node_modules/sluice/scenarios/${pair}`, "--json"], {
      cwd: project,
    }).finished;
    const verdicts = jsonLines(stdout).map(({ verdict, failure, error }) => error ?? failure ?? verdict);
    assert.deepEqual(verdicts, ["BLOCKED", "SAFE"], `the ${world} pair\n${stdout}${stderr}`);
  }
  for (const example of readdirSync(join(ROOT, "examples"))) {
    copyFileSync(join(ROOT, "examples", example), join(project, example));
    await succeed(process.execPath, [example], project);
  }
}

const folder = mkdtempSync(join(tmpdir(), "sluice-package-"));
const sources = { pack: () => packed(folder), git: async () => `git+${pathToFileURL(ROOT).href}` };
try {
  for (const [name, source] of Object.entries(sources)) {
    if (process.argv[2] && process.argv[2] !== name) continue;
    console.error(`Installing from ${name}…`);
    await checkInstall(await source(), join(folder, name));
    console.log(`${name}: serves the workbench, and runs a screenshot pair, a live pair and the examples.`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
