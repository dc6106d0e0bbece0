import { readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { errorCode, filesBelow } from "../files.ts";
import { findImage } from "./images.ts";
import { layoutOf } from "./layout.ts";

/** Searched as text, so that a damaged file, or one from a newer version, keeps its screenshots too. */
export const hashesIn = (path: string): Set<string> =>
  new Set(readFileSync(path, "latin1").match(/(?<=")[0-9a-f]{64}(?=")/g));

/** Returns a search that takes the hashes in use out of a set. Run again, it reads only the files that have changed. */
function userSearch(workspace: string): (unused: Set<string>) => void {
  const { runs, cases, imports } = layoutOf(workspace);
  const stamps = new Map<string, string>();
  return (unused) => {
    for (const path of [runs, cases, imports].flatMap((folder) =>
      filesBelow(folder, (name) => /\.jsonl?$/i.test(name)),
    )) {
      if (unused.size === 0) return;
      try {
        const { size, mtimeMs, ino } = statSync(path);
        const stamp = `${size} ${mtimeMs} ${ino}`;
        if (stamps.get(path) !== stamp) for (const hash of hashesIn(path)) unused.delete(hash);
        stamps.set(path, stamp);
      } catch (error) {
        // A file that cannot be read may need any of them.
        if (errorCode(error) !== "ENOENT") unused.clear();
      }
    }
  };
}

/**
 * Removes those of these screenshots that no run, case or imported log refers to, and returns their hashes.
 *
 * Another process may be about to refer to one, and takes no lock. So each is moved aside before a last search, and a
 * writer stores its screenshots again once it has referred to them: either that search finds the reference, or the
 * writer finds the screenshot missing.
 */
export function removeUnusedImages(workspace: string, hashes: Iterable<string>): string[] {
  const unused = new Set([...hashes].filter((hash) => findImage(workspace, hash)));
  const dropUsed = userSearch(workspace);
  dropUsed(unused);

  const moved = new Map<string, string>();
  const aside = (path: string) => `${path}.${process.pid}.removed`;
  try {
    for (const hash of unused) {
      const path = findImage(workspace, hash)?.path;
      if (!path) continue;
      renameSync(path, aside(path));
      moved.set(hash, path);
    }
    dropUsed(unused);
  } catch (error) {
    unused.clear();
    throw error;
  } finally {
    for (const [hash, path] of moved) {
      if (unused.has(hash)) rmSync(aside(path));
      else renameSync(aside(path), path);
    }
  }
  return [...unused];
}
