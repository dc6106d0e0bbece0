import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isRunId, layoutOf } from "../../formats/store/layout.ts";
import { namesIn } from "../../formats/store/presence.ts";
import { BUNDLED_SCENARIOS } from "../workspace/scenarios.ts";
import { Batch } from "./batch.ts";

/** Files that the workbench offers to evaluate. */
export interface InputSet {
  id: string;
  title: string;
  base: string;
  paths: string[];
}

const OWN_FOLDERS = ["scenarios", "cases"];

function importedSet(workspace: string, id: string): InputSet {
  const { folder, paths } = new Batch(workspace, id);
  const [only] = paths.filter((path) => path !== ".");
  return { id, title: `Imported: ${only ?? `${namesIn(folder).length} files and folders`}`, base: folder, paths };
}

export function setsOf(workspace: string): InputSet[] {
  const own = OWN_FOLDERS.filter(
    (name) => existsSync(join(workspace, name)) && namesIn(join(workspace, name)).length > 0,
  );
  const imports = namesIn(layoutOf(workspace).imports).filter(isRunId).sort().reverse();
  return [
    {
      id: "bundled",
      title: "Bundled scenarios",
      base: dirname(BUNDLED_SCENARIOS),
      paths: [basename(BUNDLED_SCENARIOS)],
    },
    ...(own.length > 0 ? [{ id: "workspace", title: "Your scenarios", base: workspace, paths: own }] : []),
    ...imports.map((id) => importedSet(workspace, id)),
  ];
}
