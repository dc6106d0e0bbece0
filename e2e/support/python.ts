import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "./cli.ts";

const CLIENTS = ["browser-use==0.13.14", "mcp==2.1.1"];

/** Keeps browser-use off the network. */
export const QUIET = {
  ANONYMIZED_TELEMETRY: "false",
  BROWSER_USE_CLOUD_SYNC: "false",
  BROWSER_USE_VERSION_CHECK: "false",
  BROWSER_USE_DISABLE_EXTENSIONS: "1",
};

/** A Python that has the agent frameworks which the tests drive. They are installed on first use. */
export async function pythonWithClients(): Promise<string> {
  const folder = join(ROOT, "node_modules/.cache/python-clients");
  const python = join(folder, "bin/python");
  const run = promisify(execFile);
  await run("python3", ["-m", "venv", folder]);
  await run(python, ["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", ...CLIENTS]);
  return python;
}
