import { closeSync, type Dirent, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { logsAmong, mayBeLog, OPENING_BYTES } from "./log-names.ts";

/** A file to read, or a path that gave none. */
export interface Found {
  path: string;
  error?: string;
}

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

/** A link to a folder is not followed, since it could lead in a circle. A broken link is reported when it is read. */
function isFile(entry: Dirent, folder: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isFile();
  return statSync(join(folder, entry.name), { throwIfNoEntry: false })?.isFile() ?? entry.name.includes(".json");
}

function logsBelow(folder: string): Found[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .sort((a, b) => byName(a.name, b.name));
    const files = entries.filter((entry) => isFile(entry, folder)).map(({ name }) => name);
    const logs = logsAmong(files).filter((name) => mayBeLog(name, () => openingOf(join(folder, name))));
    const folders = entries.filter((entry) => entry.isDirectory());
    return [
      ...logs.map((name) => ({ path: join(folder, name) })),
      ...folders.flatMap(({ name }) => logsBelow(join(folder, name))),
    ];
  } catch (error) {
    return [{ path: folder, error: `The folder cannot be read: ${messageOf(error)}` }];
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a file gives the message.
    return false;
  }
}

/** The files named, and the logs and scenarios below the folders named, in a stable order. */
export function findLogs(paths: readonly string[]): Found[] {
  return paths.flatMap((path) => {
    if (!isFolder(path)) return [{ path }];
    const found = logsBelow(path);
    return found.length > 0 ? found : [{ path, error: "The folder holds no JSON or JSON Lines file." }];
  });
}
