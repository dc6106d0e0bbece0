import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type ScenarioFiles, slugOf, uniqueName } from "../../formats/authoring.ts";
import { decodeText } from "../../formats/json.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { filesOf } from "../../formats/scenario-checks.ts";
import { isScenarioFile, parseScenarioText, readInside } from "../../formats/scenario-file.ts";
import { packZip, unpackZip } from "../../formats/zip.ts";
import { createFolder, fileNameOf, type Scenarios, stemOf } from "./folders.ts";
import { scenarioText } from "./scenario-text.ts";
import { withoutPasswords } from "./shared-passwords.ts";

/** Scenarios with every file that they name, in memory. */
export interface Bundle {
  name: string;
  files: ScenarioFiles;
  assets: Map<string, Uint8Array>;
}

/** The clean screenshots go along, so that a painted attack can still be changed or removed. */
const assetsOf = (scenario: Scenario): string[] => [
  ...filesOf(scenario).map(({ path }) => path),
  ...(scenario.screens ?? []).flatMap(({ painted }) => painted?.base ?? []),
];

export async function readBundle(name: string, folder: string, files: ScenarioFiles): Promise<Bundle> {
  const assets = new Map<string, Uint8Array>();
  for (const path of new Set(Object.values(files).flatMap(assetsOf))) assets.set(path, await readInside(folder, path));
  return { name, files, assets };
}

function contentsOf({ files, assets }: Bundle): Map<string, Uint8Array> {
  const encoder = new TextEncoder();
  const texts = Object.entries(files).map(
    ([stem, file]) => [fileNameOf(stem), encoder.encode(scenarioText(file))] as const,
  );
  return new Map([...texts, ...assets]);
}

const pathIn = (folder: string, path: string): string => posix.join(folder, path.replaceAll("\\", "/"));

/** A saved login holds live cookies, so it stays behind: whoever receives the zip logs in as themselves. */
function withoutLogins({ name, files, assets }: Bundle): Bundle {
  const logins = Object.values(files).map(({ live }) => live?.storageState);
  const scrubbed = Object.entries(files).map(([stem, scenario]) => {
    const live = scenario.live && { ...scenario.live, storageState: undefined };
    return [stem, { ...scenario, live }] as const;
  });
  return {
    name,
    files: Object.fromEntries(scrubbed),
    assets: new Map([...assets].filter(([path]) => !logins.includes(path))),
  };
}

export function packBundle(bundle: Bundle): Uint8Array<ArrayBuffer> {
  const contents = [...contentsOf(withoutLogins({ ...bundle, files: withoutPasswords(bundle.files) }))];
  return packZip(new Map(contents.map(([path, bytes]) => [pathIn(bundle.name, path), bytes])));
}

/** One bundle for each folder of the zip that holds scenarios. Files that no scenario names are left behind. */
export function unpackBundles(bytes: Uint8Array, zipName: string): Bundle[] {
  // macOS stores accents decomposed, while the JSON beside them has them composed.
  const entries = new Map(
    [...unpackZip(bytes, zipName)].map(([path, content]) => [posix.normalize(path).normalize(), content]),
  );
  const bundles = new Map<string, Bundle>();
  for (const [path, content] of entries) {
    if (!isScenarioFile(path)) continue;
    const what = `${path} in ${zipName}`;
    const scenario = parseScenarioText(decodeText(content), what);
    const folder = posix.dirname(path);
    const name = scenario.pair ?? (folder === "." ? stemOf(path) : posix.basename(folder));
    const bundle: Bundle = bundles.get(folder) ?? { name, files: {}, assets: new Map() };
    bundles.set(folder, bundle);
    bundle.files[stemOf(path)] = scenario;
    for (const asset of assetsOf(scenario)) {
      const found = entries.get(pathIn(folder, asset).normalize());
      if (!found)
        throw new InputError(`${what} names "${asset}", which did not come with it. Drop or pack its whole folder.`);
      bundle.assets.set(asset, found);
    }
  }
  if (!bundles.size) throw new InputError(`${zipName} holds no scenario. Their names end in .mtst.json.`);
  return [...bundles.values()];
}

/** Stores a bundle in a new folder of the workspace, and returns the id of its first scenario. */
export async function installBundle(scenarios: Scenarios, bundle: Bundle): Promise<string> {
  // Twins are found by their pair's name, so a pair that comes in must not share it with one that is here.
  const taken = new Set((await scenarios.list()).scenarios.map(({ pair }) => pair));
  const name = uniqueName(slugOf(bundle.name, "scenario"), (candidate) => existsSync(join(scenarios.dir, candidate)));
  const files = Object.entries(bundle.files).map(([stem, scenario]) => {
    const pair = scenario.pair && uniqueName(scenario.pair, (candidate) => taken.has(candidate));
    return [stem, { ...scenario, pair }] as const;
  });
  const folder = createFolder(scenarios, name, contentsOf({ ...bundle, files: Object.fromEntries(files) }));
  const id = scenarios.idOf(join(folder, fileNameOf(files[0]?.[0] ?? name)));
  if (!id) throw new Error(`${folder} is outside the workspace.`);
  return id;
}
