import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.ts";
import { decodeText, parseJson, parseRules } from "./json.ts";
import { checkLimit } from "./limits.ts";

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  ENOTDIR: "does not exist. Check the path.",
  EACCES: "may not be opened by this user. Check its permissions.",
  ELOOP: "is a link that leads back to itself.",
};

export const errorCode = (error: unknown): string | undefined =>
  error instanceof Error && "code" in error ? String(error.code) : undefined;

/** A failure to read `what`, in plain words. */
export function fileError(error: unknown, what: string): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`${what} ${FILE_FAULTS[errorCode(error) ?? ""] ?? `cannot be read: ${messageOf(error)}`}`);
}

/** Reads a regular file within the size limit. Throws an `InputError` that names `what`. */
export function readBytes(path: string, what = path): Uint8Array<ArrayBuffer> {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError(`${what} is not a file.`);
    checkLimit("fileBytes", stats.size, what);
    return readFileSync(path);
  } catch (error) {
    throw fileError(error, what);
  }
}

export const readText = (path: string, what = path): string => decodeText(readBytes(path, what));

export const readJson = (path: string, what = path): unknown => parseJson(readText(path, what), what);

export const readRules = (path: string, what = path): unknown => parseRules(readText(path, what), what);

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The files below a folder whose name passes `wanted`, sorted. Skips hidden entries, packages and linked folders. */
export function filesBelow(folder: string, wanted: (name: string) => boolean): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesBelow(path, wanted);
      return wanted(entry.name) ? [path] : [];
    });
}
