import { useCallback, useEffect } from "react";
import { parseTrace, type Trace } from "../../../formats/trace.ts";
import { body } from "../../api.ts";
import { LinkButton } from "../../kit/Button.tsx";
import { ErrorState, Loading } from "../../kit/States.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { go } from "../../routes.ts";
import { listRuns, runsApi } from "../../runs/runs-api.ts";
import { editorApi } from "../api.ts";
import { editorLinks } from "../links.ts";
import { CaseEditor } from "./CaseEditor.tsx";

async function convert(run: string): Promise<{ id?: string; trace?: Trace }> {
  const summary = (await listRuns()).runs.find(({ id }) => id === run);
  // Making a scenario is how a recording ends.
  if (summary?.status === "running" && summary.decider.kind === "manual") {
    await runsApi[":id"].control.$post({ param: { id: run }, json: { command: "stop" } });
  }
  const { trace } = await body(editorApi.run.$get({ query: { run } }));
  if (trace) return { trace: parseTrace(JSON.parse(trace)) };
  const made = await body(editorApi["from-run"].$post({ json: { run } }));
  return made.kind === "scenario" ? made : {};
}

/** A run with screenshots opens as a new scenario, and one without as a case. */
export function FromRun({ run }: { run: string }) {
  const { data, error, reload } = useAsync(useCallback(() => convert(run), [run]));
  useEffect(() => {
    if (data?.id) go(editorLinks.scenario(data.id), { replace: true });
  }, [data]);
  if (error) {
    const elsewhere = <LinkButton href={editorLinks.start}>Start another way</LinkButton>;
    return (
      <ErrorState title="No scenario could be made of this run" message={error} onRetry={reload} actions={elsewhere} />
    );
  }
  return data?.trace ? <CaseEditor run={run} trace={data.trace} /> : <Loading>Making a scenario of the run…</Loading>;
}
