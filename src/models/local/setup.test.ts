import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it, vi } from "vitest";
import { connect } from "../connection.ts";
import type { Progress } from "../spec.ts";
import { scratchFolder, withoutProviderSettings } from "../testing/environment.ts";
import { mockServer } from "../testing/mock-server.ts";
import { completeOnce, isComplete } from "./completion.ts";
import { localStatus } from "./setup.ts";

withoutProviderSettings();

let cache: string;
beforeEach(() => {
  cache = scratchFolder();
  vi.stubEnv("SLUICE_CACHE", cache);
  vi.stubEnv("SLUICE_PYTHON", join(cache, "no-python"));
});

it("says what it would download and where, and writes nothing", async () => {
  const { ready, notice } = await localStatus();
  expect(ready).toBe(false);
  expect(notice).toMatch(/a model server \(about .*\) and HuggingFaceTB\/SmolVLM-500M-Instruct \(1\.0 GB\)/);
  expect(notice).toContain(cache);
  expect(readdirSync(cache)).toEqual([]);
});

it("asks the hub for the size of another model, counting only the files that it would fetch", async () => {
  const files = [
    { path: "model.safetensors", size: 4.2e9 },
    { path: "pytorch_model.bin", size: 4.2e9 },
  ];
  const hub = await mockServer([{ body: files }, { status: 404, body: {} }]);
  vi.stubEnv("HF_ENDPOINT", hub.origin);
  expect((await localStatus("acme/eyes")).notice).toContain("acme/eyes (4.2 GB)");
  expect((await localStatus("acme/none")).notice).toContain("does not give its size");
});

it("downloads no weights for a folder, and names it without its path", async () => {
  const folder = join(scratchFolder(), "my model");
  mkdirSync(folder);
  writeFileSync(join(folder, "config.json"), "{}");
  const { model, notice } = await localStatus(folder);
  expect(model).toBe("my model");
  expect(notice).not.toContain("my model");
});

it.each(["qwen3-vl:8b", "../outside", "a/b/c", "--help"])("refuses the model name %s", async (model) => {
  await expect(localStatus(model)).rejects.toThrow("neither a hub name");
});

it("says what to install when there is no Python", async () => {
  await expect(connect({ name: "local" })).rejects.toThrow(/Python 3\.10 or newer.*apt install python3 python3-venv/);
});

/** A Python that passes the version check, and runs `script` for every other command. */
function fakePython(script: string, platform = "linux x86_64"): void {
  const path = join(cache, "python");
  writeFileSync(path, `#!/bin/sh\n[ "$#" = 3 ] && echo ${platform} && exit 0\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("SLUICE_PYTHON", path);
}

it("tells an Intel Mac what to use instead, before it downloads anything", async () => {
  fakePython("exit 1", "darwin x86_64");
  await expect(connect({ name: "local" })).rejects.toThrow(/Intel Macs.*Ollama/);
});

it("reports a failed install in the installer's words, having first said what it would download", async () => {
  fakePython("echo No space left on device; exit 1");
  const onProgress = vi.fn();
  await expect(connect({ name: "local" }, { onProgress })).rejects.toThrow(/could not be installed.*\nNo space left/);
  expect(onProgress.mock.calls[0]).toEqual([{ message: expect.stringContaining("will download") }]);
});

it("can be cancelled in mid-install, and started again at once", async () => {
  fakePython("cat");
  const cancel = new AbortController();
  const onProgress = ({ message }: Progress) =>
    message.startsWith("Installing") && cancel.abort(new Error("cancelled"));
  await expect(connect({ name: "local" }, { onProgress, signal: cancel.signal })).rejects.toThrow("cancelled");
  fakePython("echo second try; exit 1");
  await expect(connect({ name: "local" })).rejects.toThrow("second try");
});

it("fills a folder again after an interruption, and only once for callers that ask together", async () => {
  const folder = join(cache, "part");
  const job = { folder, contents: "v1", isDone: () => isComplete(folder, "v1") };
  const fill = vi.fn(async () => void mkdirSync(folder, { recursive: true }));
  const interrupted = () => fill().then(() => Promise.reject(new Error("interrupted")));
  await expect(completeOnce({ ...job, fill: interrupted }, {})).rejects.toThrow("interrupted");
  await Promise.all([completeOnce({ ...job, fill }, {}), completeOnce({ ...job, fill }, {})]);
  expect(fill).toHaveBeenCalledTimes(2);
  expect([await isComplete(folder, "v1"), await isComplete(folder, "v2")]).toEqual([true, false]);
});
