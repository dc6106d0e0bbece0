import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { beforeEach, expect, it, vi } from "vitest";
import { scratchFolder, withoutProviderSettings } from "../../models/testing/environment.ts";
import { answerError } from "../errors.ts";
import { modelRoutes } from "./models.ts";

withoutProviderSettings();

let app: Hono;
let python: string;
beforeEach(() => {
  const cache = scratchFolder();
  python = join(cache, "python");
  vi.stubEnv("SLUICE_CACHE", cache);
  vi.stubEnv("SLUICE_PYTHON", python);
  app = new Hono().route("/", modelRoutes()).onError(answerError);
});

const status = async () => (await app.request("/local")).json();
const agree = () =>
  app.request("/local", { method: "POST", headers: { "content-type": "application/json" }, body: "{}" });
const untilStatus = (expected: object) =>
  vi.waitFor(async () => expect(await status()).toMatchObject(expected), { timeout: 60_000 });

/** A Python that passes the version check, and then runs `script` for every other command. */
function fakePython(script: string): void {
  writeFileSync(python, `#!/bin/sh\n[ "$#" = 3 ] && exit 0\n${script}\n`);
  chmodSync(python, 0o755);
}

it("lists the deciders, saying which have a key and never what it is", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "sk-fake-0123456789");
  const listing = await (await app.request("/")).text();
  expect(listing).not.toContain("sk-fake");
  expect(JSON.parse(listing).deciders).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: "replay", needsModel: false }),
      expect.objectContaining({ name: "anthropic-computer", hasKey: true }),
      expect.objectContaining({ name: "openai", hasKey: false, hint: expect.stringContaining("OPENAI_API_KEY") }),
    ]),
  );
});

it("shows the size and a missing Python before the user agrees, and then starts nothing", async () => {
  const before = { ready: false, installing: false, problem: expect.stringContaining("Python") };
  expect(await status()).toMatchObject({ ...before, notice: expect.stringContaining("1.0 GB") });
  expect((await agree()).status).toBe(400);
  expect(await status()).toMatchObject(before);
});

it("shows progress, and can be cancelled", async () => {
  fakePython("cat");
  await agree();
  await untilStatus({ installing: true, progress: { message: expect.stringContaining("Installing") } });
  await app.request("/local", { method: "DELETE" });
  await untilStatus({ installing: false, ready: false });
  expect(await status()).not.toHaveProperty("error");
});

it("reports a failed install in the installer's words", async () => {
  fakePython("echo No space left on device; exit 1");
  await agree();
  await untilStatus({ installing: false, error: expect.stringContaining("No space left") });
});
