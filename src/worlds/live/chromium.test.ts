import { afterEach, expect, test, vi } from "vitest";
import { InputError } from "../../core/errors.ts";
import { ensureChromium, findChromium } from "./chromium.ts";

afterEach(() => void vi.unstubAllEnvs());

test("the setting wins over PATH", async () => {
  vi.stubEnv("SLUICE_CHROMIUM", process.execPath);
  expect(await findChromium()).toBe(process.execPath);
});

test("a setting that names no program is an error, and installs nothing", async () => {
  vi.stubEnv("SLUICE_CHROMIUM", "/no/such/browser");
  const log = vi.fn();
  await expect(ensureChromium(log)).rejects.toThrow(InputError);
  expect(log).not.toHaveBeenCalled();
});
