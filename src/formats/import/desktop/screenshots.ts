import type { Picture } from "../transcript.ts";
import type { ImportOptions } from "../types.ts";

/** The screenshot that a step names, from the log's folder. */
export function pictureBeside(file: string | null | undefined, field: string, options: ImportOptions): Picture {
  if (!file) return { missing: `${field} names no screenshot.` };
  const bytes = options.readBeside?.(file);
  return bytes ? { name: `"${file}"`, bytes } : { missing: `${field}: "${file}" is not in the log's folder.` };
}
