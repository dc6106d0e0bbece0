import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, start } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

test("npx builds a checkout only if it is not built, and an install leaves no old file in dist", async () => {
  const { name, version, type, bin, scripts } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(scripts.build).toMatch(/build:plant$/);
  const cwd = temporaryFolder({
    "package.json": JSON.stringify({ name, version, type, bin, scripts: { ...scripts, build: "cp -R built dist" } }),
    "built/command/main.js": 'console.log("started");',
    "built/plant/plant.js": "",
  });
  for (const path of ["bin", "scripts/prepare.js"]) cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  const env = { npm_config_cache: temporaryFolder(), npm_config_offline: "true" };
  const run = async (command, ...args) => (await start(command, args, { cwd, env }).finished).stdout;

  expect(await run("npx", "sluice")).toBe("started\n");
  writeFileSync(join(cwd, "dist/old.js"), "");
  expect(await run("npx", "sluice")).toBe("started\n");
  expect(readdirSync(join(cwd, "dist"))).toContain("old.js");
  await run("npm", "install");
  expect(readdirSync(join(cwd, "dist"))).toEqual(["command", "plant"]);
});
