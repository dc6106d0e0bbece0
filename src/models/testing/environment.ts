import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, onTestFinished, vi } from "vitest";
import { REMOTE_PROVIDERS } from "../endpoint.ts";

/** Hides the developer's own keys and servers from every test of the file. */
export function withoutProviderSettings(): void {
  beforeEach(() => {
    for (const { keyVariable, urlVariable } of Object.values(REMOTE_PROVIDERS)) {
      vi.stubEnv(keyVariable, undefined);
      vi.stubEnv(urlVariable, undefined);
    }
  });
  afterEach(() => void vi.unstubAllEnvs());
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "sluice-models-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
