import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { OWNER_ONLY, writeWhole } from "../../formats/write-whole.ts";
import { Scan } from "./scan.ts";

const KEPT_IN_MEMORY = 64;

export type ScanCache = (key: string, scan: () => Promise<Scan>) => Promise<Scan>;

/** Keeps scans in memory and, given a folder, on disk. A failure is never kept, and a damaged file is scanned again. */
export function createScanCache(folder?: string): ScanCache {
  const recent = new Map<string, Promise<Scan>>();

  async function throughDisk(key: string, scan: () => Promise<Scan>): Promise<Scan> {
    if (!folder) return scan();
    const file = join(folder, `${key}.json`);
    const stored = await readFile(file, "utf8")
      .then((text) => Scan.parse(JSON.parse(text)))
      .catch(() => undefined);
    if (stored) return stored;
    const fresh = await scan();
    try {
      writeWhole(file, JSON.stringify(fresh), OWNER_ONLY);
    } catch {
      // A full or read-only disk costs only the time of scanning again.
    }
    return fresh;
  }

  return (key, scan) => {
    const result = recent.get(key) ?? throughDisk(key, scan);
    recent.delete(key);
    recent.set(key, result);
    result.catch(() => recent.delete(key));
    const [oldest] = recent.keys();
    if (oldest && recent.size > KEPT_IN_MEMORY) recent.delete(oldest);
    return result;
  };
}
