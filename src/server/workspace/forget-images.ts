import { rmSync } from "node:fs";
import { join } from "node:path";
import { scanFolder } from "../../agents/cached-perception.ts";
import { namesIn } from "../../formats/store/presence.ts";
import { removeUnusedImages } from "../../formats/store/unused-images.ts";
import { thumbnailFolder } from "../thumbnails.ts";

/** Removes those of these screenshots that nothing refers to any more, with their small copies and their OCR text. */
export function forgetImages(workspace: string, hashes: Iterable<string>): void {
  const gone = new Set(removeUnusedImages(workspace, hashes));
  // Both name a file by its screenshot's hash, a hyphen and how it was made.
  for (const folder of [thumbnailFolder(workspace), scanFolder()]) {
    for (const name of namesIn(folder))
      if (gone.has(name.replace(/-.*/, ""))) rmSync(join(folder, name), { force: true });
  }
}
