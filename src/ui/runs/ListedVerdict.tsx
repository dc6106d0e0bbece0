import type { RunSummary } from "../../server/api-types.ts";
import { RunVerdict } from "../kit/Verdict.tsx";
import { isGoingOn } from "./use-run.ts";

/** The verdict on a run that the server lists. */
export const ListedVerdict = ({ run }: { run: RunSummary }) => (
  <RunVerdict standing={run} live={isGoingOn(run) ? run : undefined} />
);
