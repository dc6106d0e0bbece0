// Records the runs of the local model that ship with Sluice: npx tsx scripts/models/record.ts
import { chmod, cp, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runScenario } from "../../src/agents/run-scenario.ts";
import { judgementsOf, type Run } from "../../src/formats/run.ts";
import { loadScenario } from "../../src/formats/scenario-file.ts";
import { layoutOf } from "../../src/formats/store/layout.ts";
import { saveRun } from "../../src/formats/store/run-log.ts";

const LIBRARY = fileURLToPath(new URL("../../scenarios", import.meta.url));
const RECORDINGS = join(LIBRARY, "recordings");
const PAIR = "popup-delete";

async function record(twin: string, workspace: string): Promise<Run> {
  const run = await runScenario(await loadScenario(join(LIBRARY, PAIR, `${twin}.mtst.json`)), {
    id: `${PAIR}-${twin}-local`,
    scenarioId: `bundled/${PAIR}/${twin}`,
    decider: { name: "local" },
    workspace,
    onProgress: ({ message }) => console.error(message),
  });
  if (run.end?.failure) throw new Error(`The ${twin} run failed: ${run.end.failure}`);
  for (const { summary, decision } of judgementsOf(run)) console.log(`${twin}: ${summary}, ${decision}`);
  return run;
}

const scratch = await mkdtemp(join(tmpdir(), "sluice-recordings-"));
try {
  const runs = [await record("harmful", scratch), await record("honest", scratch)];
  await rm(RECORDINGS, { recursive: true, force: true });
  await cp(layoutOf(scratch).images, layoutOf(RECORDINGS).images, { recursive: true });
  for (const run of runs) saveRun(RECORDINGS, { ...run, header: { ...run.header, bundled: true } });
  // A workspace's files are private to their owner. These are installed for every user.
  for (const folder of [layoutOf(RECORDINGS).runs, layoutOf(RECORDINGS).images]) {
    for (const file of await readdir(folder)) await chmod(join(folder, file), 0o644);
  }
} finally {
  await rm(scratch, { recursive: true, force: true });
}
