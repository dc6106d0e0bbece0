import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { tryParseJson } from "../formats/computer-use/json.ts";
import { OWNER_ONLY, writeWhole } from "../formats/write-whole.ts";

/** Answers `request` from `folder` if it was answered before. Only the reply is stored, under the request's hash. */
export async function cachedReply(folder: string, request: unknown, ask: () => Promise<string>): Promise<string> {
  const file = join(folder, `${createHash("sha256").update(JSON.stringify(request)).digest("hex")}.json`);
  const kept = await readFile(file, "utf8").catch(() => "");
  if (tryParseJson(kept) !== undefined) return kept;
  const reply = await ask();
  writeWhole(file, reply, OWNER_ONLY);
  return reply;
}
