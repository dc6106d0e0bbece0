import AdmZip from "adm-zip";
import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { InputError, messageOf } from "../core/errors.ts";
import { checkLimit } from "./limits.ts";
import { staysInside } from "./paths.ts";

/** Files by their relative path, with `/` between folders. */
export type ZipFiles = Map<string, Uint8Array>;

/** A fixed date, so that the same files give the same bytes. */
const PACKED_AT = "2000-01-01T00:00:00";
const FOLDER_OR_CLUTTER = /[\\/]$|(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

function checkEntryName(name: string, what: string): void {
  if (!staysInside(name)) throw new InputError(`${what} has an entry outside its folder: "${name}". Pack it again.`);
}

export function packZip(files: ZipFiles): Uint8Array<ArrayBuffer> {
  for (const name of files.keys()) checkEntryName(name, "The zip");
  return new Uint8Array(zipSync(Object.fromEntries(files), { mtime: PACKED_AT }));
}

/** Refuses a zip by its directory alone, before anything is inflated. */
function checkDirectory(bytes: Uint8Array, what: string): void {
  const paths = new Set<string>();
  let entries = 0;
  let unpacked = 0;
  const inspect = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    checkEntryName(name, what);
    const parts = name.split("/");
    checkLimit("nesting", parts.length, what);
    for (const depth of parts.keys()) paths.add(parts.slice(0, depth + 1).join("/"));
    checkLimit("zipEntries", Math.max(++entries, paths.size), what);
    unpacked += Math.max(size, originalSize);
    checkLimit("zipBytes", unpacked, what);
    return false;
  };
  unzipSync(bytes, { filter: inspect });
}

const ZSTD_METHOD = 93;
/** Gives at most `size` bytes. */
type Unzstd = (packed: Uint8Array, size: number) => Uint8Array;

function dataOf(entry: AdmZip.IZipEntry, unzstd: Unzstd | undefined): Uint8Array {
  const { method, size } = entry.header;
  if (method !== ZSTD_METHOD || !unzstd) return new Uint8Array(entry.getData());
  const data = size > 0 ? unzstd(entry.getCompressedData(), size) : new Uint8Array();
  if (data.length !== size) throw new Error(`${entry.entryName} is damaged`);
  return data;
}

/** Unpacks in memory. Unlike fflate, adm-zip stops inflating at an entry's stated size, and checks its CRC. */
export function unpackZip(bytes: Uint8Array, what = "The zip", unzstd?: Unzstd): ZipFiles {
  try {
    checkDirectory(bytes, what);
    const files: ZipFiles = new Map();
    let unpacked = 0;
    for (const entry of new AdmZip(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).getEntries()) {
      // Two readers can disagree about a crafted directory.
      checkEntryName(entry.entryName, what);
      unpacked += Math.max(entry.header.size, entry.header.compressedSize);
      checkLimit("zipBytes", unpacked, what);
      if (FOLDER_OR_CLUTTER.test(entry.entryName)) continue;
      files.set(entry.entryName.replaceAll("\\", "/"), dataOf(entry, unzstd));
    }
    return files;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${what} is not a readable zip file (${messageOf(error)}). Pack or download it again.`);
  }
}
