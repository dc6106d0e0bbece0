import { applyRecord, type Run, type RunRecord, startRun } from "../../formats/run.ts";
import type { RunProgress } from "../api-types.ts";
import { isOver } from "../run-stream.ts";
import type { RunningServer } from "../start.ts";

/** Calls the API with the token. A body is posted as JSON. */
export function callApi({ origin, token }: RunningServer, path: string, body?: unknown): Promise<Response> {
  const authorization = `Bearer ${token}`;
  if (body === undefined) return fetch(origin + path, { headers: { authorization } });
  const headers = { authorization, "content-type": "application/json" };
  return fetch(origin + path, { method: "POST", headers, body: JSON.stringify(body) });
}

async function* eventsOf(response: Response): AsyncGenerator<{ name: string; data: string }> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  try {
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const events = (pending + chunk.value).split("\n\n");
      pending = events.pop() ?? "";
      for (const event of events) {
        yield { name: /^event: (.*)/m.exec(event)?.[1] ?? "", data: /^data: (.*)/m.exec(event)?.[1] ?? "" };
      }
    }
  } finally {
    await reader?.cancel();
  }
}

/** Follows a run's event stream, as the workbench does, until `reached` holds. */
export async function watchRun(
  server: RunningServer,
  id: string,
  reached: (state: RunProgress, run?: Run) => unknown = isOver,
): Promise<{ state: RunProgress; run?: Run }> {
  let run: Run | undefined;
  let state: RunProgress | undefined;
  for await (const { name, data } of eventsOf(await callApi(server, `/api/runs/${id}/events`))) {
    const records: RunRecord[] = name === "records" ? JSON.parse(data) : [];
    for (const record of records) {
      if (record.kind === "run") run = startRun(record);
      else if (run) applyRecord(run, record);
    }
    if (name === "state") state = JSON.parse(data);
    if (state && reached(state, run)) return { state, run };
  }
  throw new Error(`The run's stream ended in the state ${JSON.stringify(state)}.`);
}
