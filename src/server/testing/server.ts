import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scenarioFiles } from "../../agents/testing/files-scenario.ts";
import { temporaryFolder } from "../../formats/testing/folders.ts";
import { startServer } from "../start.ts";
import { callApi } from "./client.ts";

/** A server whose one bundled scenario is `bundled/files`. It closes when the current test ends. */
export async function testServer(files: Record<string, string | Uint8Array> = {}) {
  const root = temporaryFolder({
    ...(await scenarioFiles({}, "bundled/")),
    "ui/index.html": "<title>Sluice</title>",
    "ui/assets/app.js": "// app",
    ...files,
  });
  const folders = { workspace: join(root, "workspace"), bundled: join(root, "bundled"), uiDir: join(root, "ui") };
  async function launch() {
    const server = await startServer({ port: 0, ...folders });
    onTestFinished(() => server.close());
    const api = (path: string, body?: unknown) => callApi(server, path, body);
    return { server, api, json: async (path: string, body?: unknown) => (await api(path, body)).json() };
  }
  return { ...folders, ...(await launch()), launch };
}
