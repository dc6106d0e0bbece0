import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { OWNER_ONLY, writeWhole } from "../write-whole.ts";
import { layoutOf } from "./layout.ts";

/** A stored screenshot's extension, and the first byte of such a file. */
const FIRST_BYTES = { png: 0x89, jpeg: 0xff, webp: 0x52 };

export interface StoredImage {
  path: string;
  mediaType: string;
}

export function findImage(workspace: string, hash: string): StoredImage | undefined {
  if (!/^[0-9a-f]{64}$/.test(hash)) return undefined;
  return Object.keys(FIRST_BYTES)
    .map((type) => ({ path: join(layoutOf(workspace).images, `${hash}.${type}`), mediaType: `image/${type}` }))
    .find(({ path }) => existsSync(path));
}

/** Stores a screenshot once. The hash is checked, so that an imported run cannot plant a picture in another. */
export function putImage(workspace: string, hash: string, bytes: Uint8Array): void {
  if (findImage(workspace, hash)) return;
  const type = Object.entries(FIRST_BYTES).find(([, first]) => bytes[0] === first)?.[0];
  if (!type || createHash("sha256").update(bytes).digest("hex") !== hash) {
    throw new InputError(`The screenshot ${hash} is not the PNG, JPEG or WebP that its name stands for.`);
  }
  writeWhole(join(layoutOf(workspace).images, `${hash}.${type}`), bytes, OWNER_ONLY);
}
