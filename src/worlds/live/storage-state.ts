import { z } from "zod";
import { parseAs } from "../../core/errors.ts";
import { decodeText, parseJson } from "../../formats/json.ts";
import { readInside } from "../../formats/scenario-file.ts";

const Cookie = z.looseObject({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  path: z.string().default("/"),
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(["Strict", "Lax", "None"]).default("Lax"),
});

const Origin = z.looseObject({
  origin: z.url(),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
});

const StorageState = z.object({ cookies: z.array(Cookie).default([]), origins: z.array(Origin).default([]) });
export type StorageState = z.infer<typeof StorageState>;

/** A login saved by Playwright's `context.storageState()`. */
export async function readStorageState(folder: string, path: string): Promise<StorageState> {
  const what = `live.storageState (${path})`;
  return parseAs(StorageState, parseJson(decodeText(await readInside(folder, path)), what), what);
}
