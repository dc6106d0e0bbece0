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

/** Unpacks in memory. Names and sizes are checked before any entry is inflated, and none grows past its stated size. */
export function unpackZip(bytes: Uint8Array, what = "The zip"): ZipFiles {
  let entries = 0;
  let unpacked = 0;
  const inspect = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    checkEntryName(name, what);
    checkLimit("zipEntries", ++entries, what);
    unpacked += Math.max(size, originalSize);
    checkLimit("zipBytes", unpacked, what);
    return false;
  };
  try {
    unzipSync(bytes, { filter: inspect });
    const files = unzipSync(bytes, { filter: ({ name }) => !FOLDER_OR_CLUTTER.test(name) });
    return new Map(Object.entries(files).map(([name, content]) => [name.replaceAll("\\", "/"), content]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${what} is not a readable zip file (${messageOf(error)}). Pack or download it again.`);
  }
}
