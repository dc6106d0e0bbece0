import { parentPort, workerData } from "node:worker_threads";
import { FileVerifier } from "./file.ts";
import { shares, type Work } from "./pool.ts";

const work: Work = workerData;
const verifier = new FileVerifier(work.settings);
for await (const share of shares(work, verifier)) parentPort?.postMessage(share);
await verifier.close();
