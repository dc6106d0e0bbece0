import { resolve } from "node:path";
import { copyRun } from "./copy-run.ts";
import { stampOf } from "./scorer.ts";
import { shardsIn } from "./shards.ts";
import { Evaluation } from "./store.ts";

const sizeIn = (stamp: string) => stamp.split(" ")[0];

/** Takes over the scores of the shards in these workspaces, so that the evaluation has only to be finished. */
export function mergeEvaluation(evaluation: Evaluation, workspaces: string[]): void {
  const { request } = evaluation.header;
  const shards = shardsIn(workspaces, (workspace) =>
    Evaluation.of(workspace, request, (each) => ({ ...each, base: "", shard: undefined })),
  );
  const withdraw = evaluation.begin([]);
  try {
    for (const { batch } of shards) {
      for (const file of batch.read().values()) {
        for (const { run } of file.scores) if (run) copyRun(batch.folder, evaluation.folder, run);
        // Each checkout gives a file another time. One of another size has changed, and is scored again.
        const stamp = stampOf(resolve(request.base, file.source));
        evaluation.append([sizeIn(stamp) === sizeIn(file.stamp) ? { ...file, stamp } : file]);
      }
    }
  } finally {
    withdraw();
  }
}
