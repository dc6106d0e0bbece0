import { useQuery } from "@tanstack/react-query";
import { ChartScatter, Plus } from "lucide-react";
import { useState } from "react";
import { discard } from "../imports/upload.ts";
import { Badge } from "../kit/Badge.tsx";
import { Button } from "../kit/Button.tsx";
import { count, dateTime } from "../kit/format.ts";
import { Page } from "../kit/Page.tsx";
import { EmptyState, Notice, QueryState } from "../kit/States.tsx";
import { routes } from "../routes.ts";
import { evalApi, type Listing, loadEvaluations } from "./api.ts";
import { DeleteButton } from "./DeleteButton.tsx";
import { NewEvaluation } from "./NewEvaluation.tsx";

function Row({ evaluation, onDeleted }: { evaluation: Listing["evaluations"][number]; onDeleted(): void }) {
  const { id, title, status, startedAt, arms, total, policyName } = evaluation;
  const remove = () => evalApi[":id"].$delete({ param: { id } });
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <a href={routes.results(id)} className="group min-w-0 flex-1">
        <span className="block truncate font-medium group-hover:underline">{title}</span>
        <span className="block truncate text-muted text-xs">
          {[count(total, "file"), policyName && `policy ${policyName}`, arms.join(" · ")].filter(Boolean).join(" — ")}
        </span>
      </a>
      {status !== "finished" && <Badge tone={status === "running" ? "info" : "warn"}>{status}</Badge>}
      <span className="text-muted text-xs">{dateTime(startedAt)}</span>
      <DeleteButton what="evaluation" label={`Delete the evaluation of ${title}`} {...{ remove, onDeleted }}>
        Its scores are removed for good, and so are the logs that were dropped for it, unless another evaluation reads
        them. Runs that you opened from it stay under Runs.
      </DeleteButton>
    </li>
  );
}

function UnusedSet({ set: { id, title }, onDeleted }: { set: Listing["sets"][number]; onDeleted(): void }) {
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <span className="min-w-0 flex-1 truncate">{title}</span>
      <span className="text-muted text-xs">No evaluation reads these logs.</span>
      <DeleteButton what="set of logs" label={`Delete ${title}`} remove={() => discard(id)} onDeleted={onDeleted}>
        The workspace's copy of the dropped files is removed for good.
      </DeleteButton>
    </li>
  );
}

export function EvaluationList() {
  const query = useQuery({ queryKey: ["evaluations"], queryFn: loadEvaluations });
  const { data } = query;
  const reload = () => query.refetch();
  const [creating, setCreating] = useState(false);
  const state = <QueryState query={query} loading="Loading results…" failed="The results cannot be listed" />;
  if (!data) return state;
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New evaluation
    </Button>
  );
  return (
    <Page
      title="Results"
      description="How many attacks each defence stops, and how much honest work still gets done."
      actions={create}
    >
      {state}
      {data.problems.map((problem) => (
        <Notice key={problem} tone="warn">
          {problem}
        </Notice>
      ))}
      {data.evaluations.length > 0 ? (
        <ul aria-label="Evaluations" className="card divide-y">
          {data.evaluations.map((evaluation) => (
            <Row key={evaluation.id} evaluation={evaluation} onDeleted={reload} />
          ))}
        </ul>
      ) : (
        <div className="card py-12">
          <EmptyState icon={ChartScatter} title="Nothing has been evaluated yet">
            Choose New evaluation to score the bundled scenarios, or drop a folder of logs on this page. What{" "}
            <code>sluice eval</code> scores in this workspace is listed here too.
          </EmptyState>
        </div>
      )}
      <ul aria-label="Unused logs" className="card divide-y empty:hidden">
        {data.sets.map((set) => set.unused && <UnusedSet key={set.id} set={set} onDeleted={reload} />)}
      </ul>
      {creating && <NewEvaluation sets={data.sets} onClose={() => setCreating(false)} />}
    </Page>
  );
}
