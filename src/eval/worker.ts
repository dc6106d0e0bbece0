import { parentPort, workerData } from "node:worker_threads";
import { Scorer } from "./scorer.ts";

const scorer = new Scorer(workerData);

/** Takes a list of files and answers with their scores. An empty list ends the thread. */
parentPort?.on("message", async (sources: string[]) => {
  if (sources.length === 0) {
    await scorer.close();
    parentPort?.close();
    return;
  }
  const results = [];
  for (const source of sources) results.push(await scorer.score(source));
  parentPort?.postMessage(results);
});
