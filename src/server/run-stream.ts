import type { SSEStreamingApi } from "hono/streaming";
import { messageOf } from "../core/errors.ts";
import type { EndRecord, RunRecord } from "../formats/run.ts";
import { waitingHolds } from "../formats/store/holds.ts";
import { takesRequests } from "../formats/store/requests.ts";
import type { RunProgress } from "./api-types.ts";
import type { ServerContext } from "./context.ts";
import { RunTail } from "./workspace/run-tail.ts";

/** The file is the one channel from every writer, in this process or another, so it is polled. */
const POLL_MS = 60;

export const isOver = ({ status }: RunProgress): boolean => status !== "preparing" && status !== "running";

const endedState = ({ status }: EndRecord): RunProgress => ({ status, controllable: false, waiting: [] });

function stateOf({ workspace, active }: ServerContext, id: string): RunProgress {
  const own = active.find(id)?.state;
  const live = workspace.runs.isLive(id);
  const waiting = live ? waitingHolds(workspace.dir, id) : [];
  if (own) return { ...own, waiting };
  const listens = (live && takesRequests(workspace.dir, id)) || undefined;
  return { status: live ? "running" : "interrupted", controllable: false, waiting, takesRequests: listens };
}

/** Follows a run: each call gives the records that are new, and the state that goes with them. */
function follow(context: ServerContext, id: string): () => { records: RunRecord[]; state: RunProgress } {
  const { runs } = context.workspace;
  let tail: RunTail | undefined;
  let end: EndRecord | undefined;
  return () => {
    // The state is taken first, so that it never speaks of a record that the browser lacks.
    const state = stateOf(context, id);
    const path = runs.find(id);
    if (!path) return { records: [], state };
    tail ??= new RunTail(path);
    const records = tail.read().map((record) => (record.kind === "run" ? runs.placed(record, path) : record));
    end ??= records.find((record) => record.kind === "end");
    return { records, state: end ? endedState(end) : state };
  };
}

/** Sends a run's records after the first `known`, and its state whenever it changes, until the run is over. */
export async function streamRun(context: ServerContext, id: string, stream: SSEStreamingApi, known: number) {
  const next = follow(context, id);
  let read = 0;
  let lastState = "";
  try {
    const whole = known === 0 ? context.workspace.runs.ended(id) : undefined;
    if (whole) {
      await stream.writeSSE({ event: "records", id: String(whole.count), data: whole.json });
      await stream.writeSSE({ event: "state", data: JSON.stringify(endedState(whole.end)) });
      return;
    }
    while (!stream.aborted && !context.signal.aborted) {
      const { records, state } = next();
      const fresh = records.slice(Math.max(0, known - read));
      read += records.length;
      if (fresh.length) await stream.writeSSE({ event: "records", id: String(read), data: JSON.stringify(fresh) });
      const data = JSON.stringify(state);
      if (data !== lastState) await stream.writeSSE({ event: "state", data });
      if (isOver(state)) return;
      lastState = data;
      await stream.sleep(POLL_MS);
    }
  } catch (error) {
    const state: RunProgress = { status: "failed", controllable: false, waiting: [], error: messageOf(error) };
    await stream.writeSSE({ event: "state", data: JSON.stringify(state) });
  }
}
