import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { z } from "zod";
import { loadImage } from "../evidence/image.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { OWNER_ONLY, writeWhole } from "../formats/write-whole.ts";

/** The `width` of a query: pixels, for a smaller copy. */
export const ThumbnailWidth = z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(16).max(1280)).optional();

/** A very tall page is cut off below, as a sliver of it would show nothing. */
const TALLEST = 2.5;

async function shrink(bytes: Uint8Array, width: number): Promise<Buffer<ArrayBuffer>> {
  const image = await loadImage(bytes);
  const height = Math.min(image.height, Math.round(image.width * TALLEST));
  const small = await sharp(image.bytes)
    .extract({ left: 0, top: 0, width: image.width, height })
    .resize({ width, withoutEnlargement: true })
    .webp({ effort: 1 })
    .toBuffer();
  return Buffer.from(small);
}

export const thumbnailFolder = (workspace: string): string => join(layoutOf(workspace).cache, "thumbnails");

/** A small WebP of a screenshot, kept in the workspace's cache. */
export async function thumbnail(workspace: string, bytes: Uint8Array, width: number): Promise<Uint8Array<ArrayBuffer>> {
  const path = join(thumbnailFolder(workspace), `${createHash("sha256").update(bytes).digest("hex")}-${width}.webp`);
  const cached = await readFile(path).catch(() => undefined);
  if (cached) return cached;
  const small = await shrink(bytes, width);
  try {
    writeWhole(path, small, OWNER_ONLY);
  } catch {
    // A cache that cannot be written costs only time.
  }
  return small;
}
