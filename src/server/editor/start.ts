import { NO_TASK, type ScenarioFiles, slugOf } from "../../formats/authoring.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { isZip } from "../../formats/zip.ts";
import { installBundle, readBundle, unpackBundles } from "./bundle.ts";
import { openDocument } from "./document.ts";
import { folderOf, type Scenarios, stemOf } from "./folders.ts";
import { readScreenshots, type Upload } from "./screenshots.ts";

export interface Started {
  /** The new scenarios, one for each new folder. */
  ids: string[];
  problems: string[];
}

const NEW_STEM = "scenario";

async function startFromScreenshots(scenarios: Scenarios, uploads: Upload[]): Promise<Started> {
  const { screens, images, problems } = await readScreenshots(uploads, () => false);
  const scenario: Scenario = { format: "mtst/1", title: "Untitled scenario", task: NO_TASK, screens };
  const bundle = { name: screens[0]?.id ?? NEW_STEM, files: { [NEW_STEM]: scenario }, assets: images };
  return { ids: [await installBundle(scenarios, bundle)], problems };
}

/** Makes one scenario of all the screenshots, and installs the scenarios of each zip. */
export async function startFromFiles(scenarios: Scenarios, uploads: Upload[]): Promise<Started> {
  const zips = uploads.filter(({ bytes }) => isZip(bytes));
  const bundles = zips.flatMap(({ name, bytes }) => unpackBundles(bytes, `"${name}"`));
  const screenshots = uploads.filter((upload) => !zips.includes(upload));
  const started: Started =
    zips.length && !screenshots.length ? { ids: [], problems: [] } : await startFromScreenshots(scenarios, screenshots);
  for (const bundle of bundles) started.ids.push(await installBundle(scenarios, bundle));
  return started;
}

/** Copies a scenario and its twin into the workspace: as they are on disk, or as `edited` has them. */
export async function startFromCopy(scenarios: Scenarios, id: string, edited?: ScenarioFiles): Promise<string> {
  const { path } = scenarios.locate(id);
  const originals = Object.entries(edited ?? openDocument(path).files);
  const copies = originals.map(([stem, file]) => [stem, { ...file, title: `${file.title ?? stem} (copy)` }] as const);
  const name = slugOf(`${originals[0]?.[1].pair ?? originals[0]?.[1].title ?? stemOf(path)} copy`, NEW_STEM);
  return installBundle(scenarios, await readBundle(name, folderOf(scenarios, id), Object.fromEntries(copies)));
}
