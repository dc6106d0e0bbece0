import { closeSync, type Dirent, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileError, isFolder, readText } from "../files.ts";
import { decodeText } from "../json.ts";
import { JSON_LINE } from "./document.ts";

/** A file to read, or a path that gave none. */
export interface Found {
  path: string;
  error?: string;
}

/** An OS-Harm or OSWorld folder is one log, and its other files belong to it. OS-Harm's has both, and says more. */
const FOLDER_LOGS = ["better_log.json", "traj.jsonl"];
const OPENING_BYTES = 8192;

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

const PICTURE = /\.(png|jpe?g|webp|gif|mp4|webm)$/i;
/** What a program's output is saved as. Its JSON may follow other lines. */
const OUTPUT = /\.(log|out|txt)$/i;

/** Licences and notes are not worth importing. A log that cannot be read is, so that it is refused by name. */
function mayBeLog(path: string): boolean {
  if (/\.(json|jsonl|ndjson|eval|zip|traj)(\.\w+)?$|\.log\.gz$/i.test(path)) return true;
  const opening = decodeText(openingOf(path)).replace(/[\0\uFFFD]/g, "");
  return /^\s*(\[\s*)*\{\s*"/.test(opening) || (OUTPUT.test(path) && JSON_LINE.test(opening));
}

/** Pictures, and files that belong to a log or a scenario, do not count as skipped. */
function logsAmong(folder: string, files: string[], skip: (name: string) => void): string[] {
  const folderLog = FOLDER_LOGS.find((name) => files.includes(name));
  if (folderLog) return [folderLog];
  // A file that a scenario names, such as a saved login or an upload, is part of that scenario.
  const isScenario = (name: string) => name.endsWith(".mtst.json");
  const others = files.filter((name) => !PICTURE.test(name) && !isScenario(name));
  const named =
    others.length > 0
      ? files
          .filter(isScenario)
          .map((name) => readText(join(folder, name)))
          .join()
      : "";
  return files.filter((name) => {
    if (isScenario(name)) return true;
    if (PICTURE.test(name) || named.includes(JSON.stringify(name))) return false;
    if (mayBeLog(join(folder, name))) return true;
    skip(name);
    return false;
  });
}

/** A link to a folder is not followed, since it could lead in a circle. A broken link is reported when it is read. */
function isFile(entry: Dirent, folder: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isFile();
  return statSync(join(folder, entry.name), { throwIfNoEntry: false })?.isFile() ?? entry.name.includes(".json");
}

/** `shown` is the folder as the user wrote it. */
function logsBelow(folder: string, shown: string, skipped: string[]): Found[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .sort((a, b) => byName(a.name, b.name));
    const files = entries.filter((entry) => isFile(entry, folder)).map(({ name }) => name);
    const logs = logsAmong(folder, files, (name) => skipped.push(join(shown, name)));
    const folders = entries.filter((entry) => entry.isDirectory());
    return [
      ...logs.map((name) => ({ path: join(shown, name) })),
      ...folders.flatMap(({ name }) => logsBelow(join(folder, name), join(shown, name), skipped)),
    ];
  } catch (error) {
    return [{ path: shown, error: fileError(error, shown).message }];
  }
}

/** The files named, and the logs and scenarios below the folders named, in a stable order. Other files go to `skipped`. */
export function findLogs(paths: readonly string[], base = ".", skipped: string[] = []): Found[] {
  return paths.flatMap((path) => {
    if (!isFolder(resolve(base, path))) return [{ path }];
    const found = logsBelow(resolve(base, path), path, skipped);
    return found.length > 0 ? found : [{ path, error: `${path} holds no JSON or JSON Lines file.` }];
  });
}

const SKIPPED_SHOWN = 5;

export function describeSkipped(paths: string[]): string {
  const what =
    paths.length === 1 ? "1 file that does not look like a log" : `${paths.length} files that do not look like logs`;
  const more = paths.length > SKIPPED_SHOWN ? `, and ${paths.length - SKIPPED_SHOWN} more` : "";
  return `Skipped ${what}: ${paths.slice(0, SKIPPED_SHOWN).join(", ")}${more}`;
}
