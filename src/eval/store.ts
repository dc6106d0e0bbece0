import { type Journal, journalsOf } from "./journal.ts";
import { EvalRequest } from "./request.ts";
import { FileScores } from "./scorer.ts";

/** An evaluation has a line for each file. Its folder also holds the runs that it made. */
export type Evaluation = Journal<EvalRequest, FileScores>;

export const Evaluation = journalsOf({
  noun: "evaluation",
  format: "sluice-evaluation/2",
  // Version 2 added a warrant and a reader to the request, which a reader of version 1 would drop.
  earlierFormat: ({ warrant, reader }) => (warrant || reader ? undefined : "sluice-evaluation/1"),
  Request: EvalRequest,
  Line: FileScores,
});
