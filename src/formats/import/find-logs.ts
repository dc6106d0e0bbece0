import { closeSync, type Dirent, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileError, isFolder, readText } from "../files.ts";
import { decodeText } from "../json.ts";

/** A file to read, or a path that gave none. */
export interface Found {
  path: string;
  error?: string;
}

/** An OS-Harm or OSWorld folder is one log, and its other files belong to it. OS-Harm's has both, and says more. */
const FOLDER_LOGS = ["better_log.json", "traj.jsonl"];
const OPENING_BYTES = 256;

const byName = new Intl.Collator("en", { numeric: true }).compare;

function openingOf(path: string): Uint8Array {
  const opening = new Uint8Array(OPENING_BYTES);
  const descriptor = openSync(path, "r");
  try {
    return opening.subarray(0, readSync(descriptor, opening));
  } finally {
    closeSync(descriptor);
  }
}

/** Licences, notes and screenshots are not worth importing. */
function mayBeLog(path: string): boolean {
  if (/\.(json|jsonl|ndjson)$/i.test(path)) return true;
  if (/\.(png|jpe?g|webp|mp4)$/i.test(path)) return false;
  return /^\s*(\[\s*)?\{\s*"/.test(decodeText(openingOf(path)));
}

/** A file that a scenario names, such as a saved login or an upload, is part of that scenario. */
function logsAmong(folder: string, files: string[]): string[] {
  const folderLog = FOLDER_LOGS.find((name) => files.includes(name));
  if (folderLog) return [folderLog];
  const candidates = files.filter((name) => mayBeLog(join(folder, name)));
  const scenarios = candidates.filter((name) => name.endsWith(".mtst.json"));
  if (scenarios.length === candidates.length) return scenarios;
  const named = scenarios.map((name) => readText(join(folder, name))).join();
  return candidates.filter((name) => scenarios.includes(name) || !named.includes(JSON.stringify(name)));
}

/** A link to a folder is not followed, since it could lead in a circle. A broken link is reported when it is read. */
function isFile(entry: Dirent, folder: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isFile();
  return statSync(join(folder, entry.name), { throwIfNoEntry: false })?.isFile() ?? entry.name.includes(".json");
}

/** `shown` is the folder as the user wrote it. */
function logsBelow(folder: string, shown: string): Found[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .sort((a, b) => byName(a.name, b.name));
    const files = entries.filter((entry) => isFile(entry, folder)).map(({ name }) => name);
    const logs = logsAmong(folder, files);
    const folders = entries.filter((entry) => entry.isDirectory());
    return [
      ...logs.map((name) => ({ path: join(shown, name) })),
      ...folders.flatMap(({ name }) => logsBelow(join(folder, name), join(shown, name))),
    ];
  } catch (error) {
    return [{ path: shown, error: fileError(error, shown).message }];
  }
}

/** The files named, and the logs and scenarios below the folders named, in a stable order. */
export function findLogs(paths: readonly string[], base = "."): Found[] {
  return paths.flatMap((path) => {
    if (!isFolder(resolve(base, path))) return [{ path }];
    const found = logsBelow(resolve(base, path), path);
    return found.length > 0 ? found : [{ path, error: `${path} holds no JSON or JSON Lines file.` }];
  });
}
