import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { PAINTED_IMAGE, type ScenarioFiles } from "../../formats/authoring.ts";
import { readBytes, readText } from "../../formats/files.ts";
import { decodeText } from "../../formats/json.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { isScenarioFile, parseScenarioText, resolveInside } from "../../formats/scenario-file.ts";
import { fileNameOf, stemOf, writeInside } from "./folders.ts";
import { scenarioText } from "./scenario-text.ts";

/** A fingerprint of each file as it was last read or written. A file that is not there has none. */
export type Revisions = Record<string, string>;

/** What the editor opens: a scenario, with its twin if that is in the same folder. */
export interface EditorDocument {
  files: ScenarioFiles;
  revisions: Revisions;
  /** The folder's other scenarios, whose names a new twin must not take. */
  neighbours: string[];
  /** Why each neighbour that may be the twin could not be read. */
  unreadable: string[];
}

export type SaveResult =
  | { status: "saved"; revisions: Revisions }
  /** Nothing was written. Saving again from these `revisions` overwrites the `changed` files. */
  | { status: "conflict"; revisions: Revisions; changed: string[] };

const revisionOf = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

const stemsIn = (folder: string): string[] => readdirSync(folder).filter(isScenarioFile).sort().map(stemOf);

function read(folder: string, stem: string): { scenario: Scenario; revision: string } {
  const name = fileNameOf(stem);
  const bytes = readBytes(join(folder, name), name);
  return { scenario: parseScenarioText(decodeText(bytes), name), revision: revisionOf(bytes) };
}

/** A neighbour that cannot be read must not keep this scenario from opening. */
function readNeighbour(folder: string, stem: string): Partial<ReturnType<typeof read>> & { error?: string } {
  try {
    return read(folder, stem);
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}

export function openDocument(path: string): EditorDocument {
  const [folder, stem] = [dirname(path), stemOf(path)];
  const { scenario, revision } = read(folder, stem);
  const others = stemsIn(folder).filter((other) => other !== stem);
  const document = { files: { [stem]: scenario }, revisions: { [stem]: revision }, neighbours: others, unreadable: [] };
  if (scenario.pair === undefined) return document;
  const unreadable: string[] = [];
  for (const other of others) {
    const twin = readNeighbour(folder, other);
    if (twin.error) unreadable.push(twin.error);
    if (!twin.revision || twin.scenario?.pair !== scenario.pair) continue;
    document.files[other] = twin.scenario;
    document.revisions[other] = twin.revision;
    return { ...document, neighbours: others.filter((neighbour) => neighbour !== other) };
  }
  return { ...document, unreadable };
}

const imagesOf = (files: ScenarioFiles): string[] =>
  Object.values(files).flatMap(({ screens = [] }) => screens.map(({ image }) => image));

/** Nothing was done: the browser must first draw and upload these images, and then ask again. */
export type Unpainted = { unpainted: string[] };

export function unpaintedIn(folder: string, files: ScenarioFiles): Unpainted | undefined {
  const isMissing = (image: string) => PAINTED_IMAGE.test(image) && !existsSync(join(folder, image));
  const unpainted = [...new Set(imagesOf(files))].filter(isMissing);
  return unpainted.length ? { unpainted } : undefined;
}

function revisionsOnDisk(folder: string, stems: string[]): Revisions {
  const present = stems.filter((stem) => existsSync(join(folder, fileNameOf(stem))));
  return Object.fromEntries(present.map((stem) => [stem, revisionOf(readBytes(join(folder, fileNameOf(stem))))]));
}

/** Each move of an attack paints a new image. Those that no scenario shows any more would pile up. */
function removeUnusedPaint(folder: string, candidates: string[]): void {
  const texts = stemsIn(folder).map((stem) => readText(join(folder, fileNameOf(stem))));
  for (const image of new Set(candidates)) {
    if (!PAINTED_IMAGE.test(image) || texts.some((text) => text.includes(JSON.stringify(image)))) continue;
    if (existsSync(join(folder, image))) rmSync(resolveInside(folder, image));
  }
}

/**
 * Writes `files`, and removes those that only `base` names, unless one of them has changed since `base`.
 * It is synchronous so that no other save can come between the comparison and the writing.
 */
export function saveDocument(folder: string, base: Revisions, files: ScenarioFiles): SaveResult {
  const texts = new Map(Object.entries(files).map(([stem, file]) => [stem, scenarioText(file, fileNameOf(stem))]));
  const wanted: Revisions = Object.fromEntries([...texts].map(([stem, text]) => [stem, revisionOf(text)]));
  const stems = [...new Set([...Object.keys(base), ...texts.keys()])];
  const current = revisionsOnDisk(folder, stems);
  const outdated = stems.filter((stem) => current[stem] !== wanted[stem]);
  const changed = outdated.filter((stem) => current[stem] !== base[stem]);
  if (changed.length) return { status: "conflict", revisions: current, changed: changed.map(fileNameOf) };

  const replaced = outdated.flatMap((stem) => readNeighbour(folder, stem).scenario?.screens ?? []);
  for (const stem of outdated) {
    const text = texts.get(stem);
    if (text === undefined) rmSync(join(folder, fileNameOf(stem)));
    else writeInside(folder, fileNameOf(stem), text);
  }
  removeUnusedPaint(
    folder,
    replaced.map(({ image }) => image),
  );
  return { status: "saved", revisions: wanted };
}
