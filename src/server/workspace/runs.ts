import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError, messageOf } from "../../core/errors.ts";
import { filesBelow, readText } from "../../formats/files.ts";
import type { EndRecord, Run, RunHeader } from "../../formats/run.ts";
import { parseHeader, parseRun } from "../../formats/run-file.ts";
import { waitingHolds } from "../../formats/store/holds.ts";
import { findImage, type StoredImage } from "../../formats/store/images.ts";
import { isRunId, layoutOf, RUN_SUFFIX } from "../../formats/store/layout.ts";
import { isAttended, namesIn } from "../../formats/store/presence.ts";
import { saveRun } from "../../formats/store/run-log.ts";
import { hashesIn } from "../../formats/store/unused-images.ts";
import { atOnce, inSlices, type Work } from "../../review/work.ts";
import type { Problem, RunSummary } from "../api-types.ts";
import { Conflict, NotFound } from "../errors.ts";
import { forgetImages } from "./forget-images.ts";
import { type Digest, RunIndex } from "./run-index.ts";

const THUMBNAIL_WIDTH = 320;

interface Listing {
  runs: RunSummary[];
  problems: Problem[];
}

/** The runs of a workspace, whichever process wrote them, beside the recordings that ship with Sluice. */
export class RunShelf {
  readonly #workspace: string;
  readonly #recordings: string;
  readonly #index: RunIndex;
  /** The list is asked for every few seconds, and a run that has ended does not change. */
  readonly #summaries = new WeakMap<Digest, RunSummary>();
  #sorted: Record<"given" | "runs", RunSummary[]> = { given: [], runs: [] };

  constructor(workspace: string, recordings: string) {
    this.#workspace = workspace;
    this.#recordings = recordings;
    this.#index = new RunIndex(join(layoutOf(workspace).cache, "runs.json"));
  }

  /** The run's file, if there is one yet. */
  find(id: string): string | undefined {
    return [this.#workspace, this.#recordings].map((root) => layoutOf(root).run(id)).find((path) => existsSync(path));
  }

  pathOf(id: string): string {
    const path = this.find(id);
    if (!path) throw new NotFound(`There is no run "${id}" in this workspace. It may have been deleted.`);
    return path;
  }

  /** A header as the workbench shows it. The file's name and place decide its id and whether it ships with Sluice. */
  placed<Header extends Pick<RunHeader, "id" | "bundled">>(header: Header, path: string): Header {
    const id = basename(path, RUN_SUFFIX);
    return { ...header, id, bundled: path === layoutOf(this.#recordings).run(id) || undefined };
  }

  read(id: string): Run {
    const path = this.pathOf(id);
    const run = parseRun(readText(path), path);
    return { ...run, header: this.placed(run.header, path) };
  }

  /** The lines of a run that has ended, as one JSON list. The index has validated them, so they are not parsed again. */
  ended(id: string): { json: string; count: number; end: EndRecord } | undefined {
    const path = this.find(id);
    const end = path === undefined || this.isLive(id) ? undefined : this.#index.digest(path).end;
    if (path === undefined || !end) return undefined;
    const [first = "", ...rest] = readText(path)
      .split(/\r?\n/)
      .filter((line) => line.trim());
    const lines = [JSON.stringify(this.placed(parseHeader(first, path), path)), ...rest];
    return { json: `[${lines.join(",")}]`, count: lines.length, end };
  }

  save(run: Run, images?: ReadonlyMap<string, Uint8Array>): void {
    saveRun(this.#workspace, run, images);
  }

  image(hash: string): StoredImage | undefined {
    return findImage(this.#workspace, hash) ?? findImage(this.#recordings, hash);
  }

  /** Some living process is writing the run. */
  isLive(id: string): boolean {
    return isAttended(layoutOf(this.#workspace).live(id));
  }

  /** Deletes a run, with its downloads, its line in the index, and the screenshots that nothing else refers to. */
  remove(id: string): void {
    const layout = layoutOf(this.#workspace);
    if (this.pathOf(id) !== layout.run(id)) throw new Conflict("This recording ships with Sluice, so it stays.");
    if (this.isLive(id)) throw new Conflict("The run is still going. Stop it first.");
    const hashes = hashesIn(layout.run(id));
    for (const path of [layout.run(id), layout.live(id), layout.downloads(id)])
      rmSync(path, { recursive: true, force: true });
    this.#index.forget(layout.run(id));
    forgetImages(this.#workspace, hashes);
  }

  /** Newest first. */
  list(): Listing {
    return atOnce(this.#listing());
  }

  /** The same, while other requests are served: thousands of new runs take seconds to read. */
  listPolitely(): Promise<Listing> {
    return inSlices(this.#listing(), setImmediate);
  }

  /** Those that ship with Sluice, without a look at the others. */
  recordings(): RunSummary[] {
    return this.#filesIn(this.#recordings).map((path) => this.#summarize(path, false));
  }

  #filesIn(root: string): string[] {
    return filesBelow(layoutOf(root).runs, (name) => name.endsWith(RUN_SUFFIX));
  }

  *#listing(): Work<Listing> {
    const runs: RunSummary[] = [];
    const problems: Problem[] = [];
    const paths = [...new Set([this.#workspace, this.#recordings])].flatMap((root) => this.#filesIn(root));
    // Asked before the files are read, or a run that ended in between would look interrupted.
    const layout = layoutOf(this.#workspace);
    const live = new Set(
      namesIn(layout.liveRuns)
        .filter((id) => isRunId(id) && this.isLive(id))
        .map(layout.run),
    );
    for (const path of paths) {
      try {
        runs.push(this.#summarize(path, live.has(path)));
      } catch (error) {
        if (existsSync(path)) problems.push({ id: basename(path, RUN_SUFFIX), error: messageOf(error) });
      }
      yield;
    }
    this.#index.keep(paths);
    return { runs: this.#newestFirst(runs), problems };
  }

  /** Each letter that is typed into the search asks again, so an unchanged list is not sorted again. */
  #newestFirst(runs: RunSummary[]): RunSummary[] {
    const { given } = this.#sorted;
    // Times are in ISO form, which sorts as plain text.
    const byTime = (a: RunSummary, b: RunSummary) =>
      Number(a.startedAt < b.startedAt) - Number(a.startedAt > b.startedAt);
    if (runs.length !== given.length || runs.some((run, index) => run !== given[index]))
      this.#sorted = { given: runs, runs: runs.toSorted(byTime) };
    return [...this.#sorted.runs];
  }

  #summarize(path: string, live: boolean): RunSummary {
    const digest = this.#index.digest(path, live);
    const summary = this.#summaries.get(digest) ?? this.#summaryOf(path, digest, live);
    if (!live) this.#summaries.set(digest, summary);
    return summary;
  }

  #summaryOf(path: string, { header, actions, standing, stops, cover, end }: Digest, live: boolean): RunSummary {
    const id = basename(path, RUN_SUFFIX);
    if (!isRunId(id)) throw new InputError(`${path} is not named as a run: use letters, digits, dots and hyphens.`);
    return {
      ...this.placed(header, path),
      status: end?.status ?? (live ? "running" : "interrupted"),
      ...standing,
      actions,
      stops,
      waiting: live ? waitingHolds(this.#workspace, id).length : 0,
      failure: end?.failure,
      thumbnail: cover && `/api/images/${encodeURIComponent(cover)}?width=${THUMBNAIL_WIDTH}`,
    };
  }
}
