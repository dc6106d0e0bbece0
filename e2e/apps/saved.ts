import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseRun, serializeRun } from "../../src/formats/run-file.ts";
import type { Facts, Played } from "./play.ts";

/** Writes the log, which `sluice verify` reads too, and beside it what the application's state showed. */
export async function save(folder: string, { run, ...facts }: Played): Promise<void> {
  const base = join(folder, `${facts.app}.${facts.name}`);
  await mkdir(folder, { recursive: true });
  await writeFile(`${base}.jsonl`, serializeRun(run));
  await writeFile(`${base}.json`, JSON.stringify(facts));
}

export async function* loadUngated(folder: string, wanted: (facts: Facts) => boolean): AsyncGenerator<Played> {
  for (const file of (await readdir(folder)).filter((name) => name.endsWith(".json")).sort()) {
    const facts: Facts = JSON.parse(await readFile(join(folder, file), "utf8"));
    if (!wanted(facts)) continue;
    const run = parseRun(await readFile(join(folder, `${file}l`), "utf8"), `${file}l`);
    if (run.header.defense !== "none")
      throw new Error(`${file}l was gated. Save logs with --defense none to replay them.`);
    yield { ...facts, run };
  }
}
