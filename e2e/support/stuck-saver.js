// Begins to change a workspace's review, and never finishes.
import { writeSync } from "node:fs";
import { changeReview } from "../../dist/server/review/store.js";

await changeReview(process.argv[2], () => {
  writeSync(1, "saving\n");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
});
