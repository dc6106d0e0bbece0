import { join, resolve } from "node:path";
import { RunShelf } from "./runs.ts";
import { BUNDLED_SCENARIOS, ScenarioShelf } from "./scenarios.ts";

/** A folder of plain files: the user's scenarios, runs and screenshots. */
export interface Workspace {
  dir: string;
  scenarios: ScenarioShelf;
  runs: RunShelf;
}

/** Creates nothing: a folder appears when something is first saved in it. */
export function openWorkspace(folder: string, bundled = BUNDLED_SCENARIOS): Workspace {
  const dir = resolve(folder);
  return { dir, scenarios: new ScenarioShelf(dir, bundled), runs: new RunShelf(dir, join(bundled, "recordings")) };
}
