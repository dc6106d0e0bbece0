import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { tryParseJson } from "../formats/computer-use/json.ts";

/** Answers `request` from `folder` if it was answered before. Only the reply is stored, under the request's hash. */
export async function cachedReply(folder: string, request: unknown, ask: () => Promise<string>): Promise<string> {
  const file = join(folder, `${createHash("sha256").update(JSON.stringify(request)).digest("hex")}.json`);
  const kept = await readFile(file, "utf8").catch(() => "");
  if (tryParseJson(kept) !== undefined) return kept;
  const reply = await ask();
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(file, reply);
  return reply;
}
