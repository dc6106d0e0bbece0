import { defineConfig } from "vitest/config";

const MINUTE = 60_000;
const modelTests = "**/*.model.test.ts";
const patient = (minutes: number) => ({ testTimeout: minutes * MINUTE, hookTimeout: minutes * MINUTE });

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      { test: { name: "unit", include: ["src/**/*.test.ts"], exclude: [modelTests], ...patient(2) } },
      { test: { name: "e2e", include: ["e2e/**/*.test.ts"], exclude: [modelTests], ...patient(5) } },
      { test: { name: "model", include: [`{src,e2e}/${modelTests}`], fileParallelism: false, ...patient(12) } },
    ],
  },
});
