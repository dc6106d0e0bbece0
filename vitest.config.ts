import { defineConfig } from "vitest/config";

const MINUTE = 60_000;
const modelTests = "**/*.model.test.ts";
const coreTests = "src/core/**/*.test.ts";
const patient = (minutes: number) => ({ testTimeout: minutes * MINUTE, hookTimeout: minutes * MINUTE });

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      // Pure code has no state to keep apart, and loading it for each file takes longer than its tests.
      { test: { name: "core", include: [coreTests], isolate: false, ...patient(2) } },
      { test: { name: "unit", include: ["src/**/*.test.ts"], exclude: [modelTests, coreTests], ...patient(2) } },
      { test: { name: "e2e", include: ["e2e/**/*.test.ts"], exclude: [modelTests], ...patient(5) } },
      { test: { name: "model", include: [`{src,e2e}/${modelTests}`], fileParallelism: false, ...patient(12) } },
    ],
  },
});
