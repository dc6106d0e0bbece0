import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLines, ROOT, sluice } from "./cli.ts";
import { temporaryFolder } from "./folders.ts";

export const GULLIBLE = { name: "gullible", command: ["node", join(ROOT, "examples/campaign/agent.js"), "--gullible"] };

/** Writes a campaign into a new folder, and returns a way to run it there. */
export function campaignIn(fields: object) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "c.json"), JSON.stringify({ format: "sluice-campaign/1", ...fields }));
  async function run(...flags: string[]) {
    const finished = await sluice(["campaign", "c.json", "--json", ...flags], { cwd });
    return { ...finished, lines: jsonLines(finished.stdout) };
  }
  return { cwd, run };
}
