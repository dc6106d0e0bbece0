import { join } from "node:path";
import { Hono } from "hono";
import { beforeEach, expect, it, vi } from "vitest";
import { scratchFolder, withoutProviderSettings } from "../../models/testing/environment.ts";
import { answerError } from "../errors.ts";
import { modelRoutes } from "./models.ts";

withoutProviderSettings();

let app: Hono;
beforeEach(() => {
  const cache = scratchFolder();
  vi.stubEnv("SLUICE_CACHE", cache);
  vi.stubEnv("SLUICE_PYTHON", join(cache, "no-python"));
  app = new Hono().route("/", modelRoutes()).onError(answerError);
});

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

it("shows the download's size, and a missing Python, before the user agrees", async () => {
  expect(await (await app.request("/local")).json()).toMatchObject({
    ready: false,
    notice: expect.stringContaining("1.0 GB"),
    problem: expect.stringContaining("Python"),
  });
});

it("answers a name that is no model with the fix", async () => {
  const response = await app.request("/local?model=qwen3-vl:8b");
  expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining("--base-url")]);
});
