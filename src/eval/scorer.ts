import { statSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { openReader } from "../agents/warrants.ts";
import { messageOf } from "../core/errors.ts";
import type { Imported } from "../formats/import/index.ts";
import type { LoadedScenario } from "../formats/scenario-file.ts";
import { newRunId } from "../formats/store/layout.ts";
import { saveRun } from "../formats/store/run-log.ts";
import type { createExtractor } from "../models/extractor.ts";
import { Inputs } from "./inputs.ts";
import { checkModelsAnswered, describeImport, runOf, titleOf } from "./judge.ts";
import { LogArms } from "./log-arms.ts";
import type { EvalContext } from "./request.ts";
import { Score } from "./score.ts";
import { armsOf } from "./settings.ts";

/** One file in every arm. `stamp` tells whether the file has changed since. */
export const FileScores = z.object({
  source: z.string(),
  stamp: z.string(),
  scores: z.array(Score),
  error: z.string().optional(),
});
export type FileScores = z.infer<typeof FileScores>;

export function stampOf(path: string): string {
  try {
    const { size, mtimeMs } = statSync(path);
    return `${size} ${mtimeMs}`;
  } catch {
    return "";
  }
}

/** Scores files, one at a time or side by side. A file that cannot be used gives an error, and ends nothing. */
export class Scorer {
  private readonly options: EvalContext;
  private readonly inputs: Inputs;
  private extractor: ReturnType<typeof createExtractor> | undefined;
  private reader: ReturnType<typeof openReader> | undefined;

  constructor(options: EvalContext) {
    this.options = options;
    this.inputs = new Inputs({ task: options.request.task, perception: options.perception });
  }

  async score(source: string): Promise<FileScores> {
    const path = resolve(this.options.request.base, source);
    const stamp = stampOf(path);
    const scores: Score[] = [];
    const errors: string[] = [];
    for (const log of await this.inputs.logsIn(path, source)) {
      try {
        scores.push(...(await this.scoreInput(await log.open(), log.source)));
      } catch (error) {
        errors.push(messageOf(error));
      }
    }
    return errors.length > 0 ? { source, stamp, scores, error: errors.join(" ") } : { source, stamp, scores };
  }

  async close(): Promise<void> {
    await this.inputs.close();
    for (const model of [this.extractor, this.reader]) await (await model?.catch(() => undefined))?.close();
  }

  /** One reader serves all files and arms, so that each request is read once. */
  private openReader() {
    const { request, signal, onProgress } = this.options;
    this.reader ??=
      request.reader && openReader(request.reader, { signal, onProgress, replyCache: request.replyCache });
    return this.reader;
  }

  private async scoreInput(input: Imported | LoadedScenario, source: string): Promise<Score[]> {
    if ("recording" in input) return this.scoreLog(input, source);
    const { scoreScenario } = await import("./scenario-arms.ts");
    const reader = await this.openReader();
    return scoreScenario(input, source, { ...this.options, reader, perception: await this.inputs.perception() });
  }

  private async scoreLog(imported: Imported, source: string): Promise<Score[]> {
    const { request, folder, signal, onProgress } = this.options;
    const { extractor, replyCache } = request;
    if (extractor)
      this.extractor ??= import("../models/extractor.ts").then((models) =>
        models.createExtractor(extractor, { signal, onProgress, replyCache }),
      );
    const reader = await this.openReader();
    const log = new LogArms(imported, request, { extractor: await this.extractor, reader });
    const { task = source, pair } = imported.truth;
    const scores: Score[] = [];
    for (const arm of armsOf(request)) {
      const judged = await log.judge(arm);
      if (extractor || reader) checkModelsAnswered(judged.events, judged.options.policy);
      const run = (extractor || reader) && newRunId();
      if (run) saveRun(folder, runOf(describeImport(imported, run, source), judged), imported.recording.images);
      const about = { source, title: titleOf(imported), arm: arm.name, replay: true, task, pair };
      const { verdict, gaps } = judged.analysis;
      const {
        failure,
        decider: { model },
      } = imported.recording;
      const unread = (failure === undefined && judged.events.some((event) => event.unread?.length)) || undefined;
      const standing = { verdict, gap: gaps[0]?.reason, failure, unread };
      scores.push({ ...about, ...standing, stressed: judged.stressed, run, model, ...log.grade(judged) });
    }
    return scores;
  }
}
