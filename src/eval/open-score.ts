import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import type { Perception } from "../evidence/perception.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { saveRun } from "../formats/store/run-log.ts";
import { copyRun } from "./copy-run.ts";
import { Inputs } from "./inputs.ts";
import { describeImport, runOf } from "./judge.ts";
import { LogArms } from "./log-arms.ts";
import { stampOf } from "./scorer.ts";
import { armsOf } from "./settings.ts";
import type { Evaluation } from "./store.ts";

/** Puts the run behind a score among the workspace's runs, and returns its id. A log is judged again to make it. */
export async function openScore(
  evaluation: Evaluation,
  { source, arm: name }: { source: string; arm: string },
  { workspace, perception }: { workspace: string; perception: Perception },
): Promise<string> {
  const { request } = evaluation.header;
  const files = evaluation.read();
  const file = files.get(source) ?? files.get(source.replace(/#\d+$/, ""));
  const score = file?.scores.find((each) => each.arm === name && each.source === source);
  const arm = armsOf(request).find((each) => each.name === name);
  if (!file || !score || !arm) throw new InputError(`This evaluation has no run of ${source} in the arm "${name}".`);
  const id =
    score.run ?? `${evaluation.id}-${createHash("sha256").update(`${name}\n${source}`).digest("hex").slice(0, 12)}`;
  if (existsSync(layoutOf(workspace).run(id))) return id;
  if (score.run) {
    copyRun(evaluation.folder, workspace, id);
    return id;
  }
  const path = resolve(request.base, file.source);
  const input = await new Inputs({ task: request.task, perception }).open(path, file.source, source);
  if (stampOf(path) !== file.stamp || !("recording" in input)) {
    throw new InputError(`${source} has changed since it was scored. Evaluate it again.`);
  }
  const judged = await new LogArms(input, request).judge(arm);
  saveRun(workspace, runOf(describeImport(input, id, source), judged), input.recording.images);
  return id;
}
