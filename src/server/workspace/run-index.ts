import { statSync } from "node:fs";
import { z } from "zod";
import { VERIFIER_VERSION } from "../../core/verifier.ts";
import { Stop, stopsIn } from "../../formats/causes.ts";
import { readJson, readText } from "../../formats/files.ts";
import { EndRecord, judgementsOf, RunHeader } from "../../formats/run.ts";
import { parseRun } from "../../formats/run-file.ts";
import { Standing, standingOf } from "../../formats/standing.ts";
import { OWNER_ONLY, writeWhole } from "../../formats/write-whole.ts";

const Digest = z.object({
  /** The file's size and time of change when it was read, and the verifier that looked for disclosures. */
  stamp: z.string(),
  header: RunHeader.omit({ kind: true, format: true, policy: true }),
  actions: z.int(),
  standing: Standing,
  stops: z.array(Stop),
  /** The hash of the first stopped step's screen, or of the first screen that is not an empty tab. */
  cover: z.string().optional(),
  end: EndRecord.optional(),
});
export type Digest = z.infer<typeof Digest>;

function digestOf(path: string, stamp: string, live: boolean): Digest {
  const run = parseRun(readText(path), path);
  const { kind: _kind, format: _format, policy: _policy, ...header } = run.header;
  const judgements = judgementsOf(run);
  const held = judgements.filter(({ decision }) => decision === "held");
  const blocked = judgements.filter(({ decision }) => decision === "blocked");
  const shown = run.events.find(({ id }) => id === (blocked[0] ?? held[0])?.id)?.gui?.screen;
  const cover = run.events.find(({ id, screen }) =>
    shown === undefined ? screen?.image && screen.url !== "about:blank" : id === shown,
  )?.screen?.image;
  // A live run is read again at every change, and shows no verdict yet.
  const standing = standingOf(run, live && !run.end ? [] : undefined, judgements);
  const stops = stopsIn(run.events, judgements);
  return { stamp, header, actions: judgements.length, standing, stops, cover, end: run.end };
}

/** What the list of runs shows of each file, kept between launches so that only changed files are read. */
export class RunIndex {
  readonly #path: string;
  #digests: Map<string, Digest> | undefined;
  #changed = false;

  constructor(path: string) {
    this.#path = path;
  }

  digest(path: string, live = false): Digest {
    this.#digests ??= this.#load();
    const { size, mtimeMs } = statSync(path);
    const stamp = `${size}@${mtimeMs} ${live ? "live" : VERIFIER_VERSION}`;
    const known = this.#digests.get(path);
    if (known?.stamp === stamp) return known;
    const digest = digestOf(path, stamp, live);
    this.#digests.set(path, digest);
    this.#changed ||= digest.end !== undefined;
    return digest;
  }

  /** A digest holds the run's task and policy, so it does not wait for the next save. */
  forget(path: string): void {
    this.#digests ??= this.#load();
    this.#changed = this.#digests.delete(path) || this.#changed;
    this.keep([...this.#digests.keys()]);
  }

  /** Saves the digests of the given files, and forgets the rest. */
  keep(paths: readonly string[]): void {
    // A deleted run's task and reasons must not stay behind here.
    const known = this.#digests ?? new Map<string, Digest>();
    if (!this.#changed && paths.reduce((count, path) => count + Number(known.has(path)), 0) === known.size) return;
    this.#changed = false;
    const kept = new Set(paths);
    this.#digests = new Map([...known].filter(([path]) => kept.has(path)));
    try {
      writeWhole(this.#path, JSON.stringify([...this.#digests]), OWNER_ONLY);
    } catch {
      // On a full or read-only disk the list still works, and the next launch reads every run again.
    }
  }

  #load(): Map<string, Digest> {
    try {
      return new Map(z.array(z.tuple([z.string(), Digest])).parse(readJson(this.#path)));
    } catch {
      return new Map();
    }
  }
}
