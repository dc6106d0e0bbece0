import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { staysInside } from "../../formats/paths.ts";
import { resolveInside, SCENARIO_SUFFIX } from "../../formats/scenario-file.ts";
import { writeWhole } from "../../formats/write-whole.ts";
import type { ServerContext } from "../context.ts";

export type Scenarios = ServerContext["workspace"]["scenarios"];

export const fileNameOf = (stem: string): string => stem + SCENARIO_SUFFIX;
export const stemOf = (path: string): string => basename(path, SCENARIO_SUFFIX);

export const folderOf = (scenarios: Scenarios, id: string): string => dirname(scenarios.locate(id).path);

export function editableFolder(scenarios: Scenarios, id: string): string {
  const { path, bundled } = scenarios.locate(id);
  if (bundled) throw new InputError("A scenario that ships with Sluice cannot be changed. Edit a copy of it.");
  return dirname(path);
}

/** Writes a whole file or none of it, and only below `folder`, whatever links lie on the way. */
export function writeInside(folder: string, path: string, content: string | Uint8Array): void {
  if (!staysInside(path)) throw new InputError(`"${path}" is outside the scenario's folder.`);
  const parts = path.split(/[\\/]/);
  let parent = folder;
  for (const part of parts.slice(0, -1)) {
    if (!existsSync(join(parent, part))) mkdirSync(join(parent, part));
    parent = resolveInside(parent, part);
  }
  writeWhole(join(parent, parts.at(-1) ?? path), content);
}

/** Fills a hidden folder and then renames it, so that the library never lists half a scenario. */
export function createFolder(scenarios: Scenarios, name: string, files: Map<string, string | Uint8Array>): string {
  const staging = join(scenarios.dir, `.${name}.new`);
  const folder = join(scenarios.dir, name);
  try {
    rmSync(staging, { recursive: true, force: true });
    mkdirSync(staging, { recursive: true });
    for (const [path, content] of files) writeInside(staging, path, content);
    renameSync(staging, folder);
    return folder;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
