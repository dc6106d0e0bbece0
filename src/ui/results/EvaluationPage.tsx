import { useQuery } from "@tanstack/react-query";
import { Download, Play, Square } from "lucide-react";
import { OUTPUTS } from "../../eval/output/files.ts";
import { Button, LinkButton } from "../kit/Button.tsx";
import { count, dateTime } from "../kit/format.ts";
import { Page } from "../kit/Page.tsx";
import { Notice, ProgressBar, QueryState } from "../kit/States.tsx";
import { toastError } from "../kit/Toasts.tsx";
import { routes } from "../routes.ts";
import { signed } from "../token.ts";
import { type EvaluationState, evalApi, loadEvaluation } from "./api.ts";
import { CellRuns } from "./CellRuns.tsx";
import type { Selected } from "./cells.ts";
import { ReportView } from "./ReportView.tsx";

const POLL_MS = 600;

function Unfinished({ state, onChange }: { state: EvaluationState; onChange(): void }) {
  const { id, status, done, total, error } = state;
  const isRunning = status === "running";
  const toggle = () =>
    evalApi[":id"][isRunning ? "stop" : "resume"].$post({ param: { id } }).then(onChange, toastError);
  return (
    <div className="card flex flex-col gap-3 p-4">
      <div className="flex items-center justify-between gap-3">
        <p role="status">
          <span className="font-medium">{isRunning ? "Scoring" : "Interrupted"}:</span> {done} of {count(total, "file")}{" "}
          done
        </p>
        <Button icon={isRunning ? Square : Play} variant={isRunning ? "secondary" : "primary"} onClick={toggle}>
          {isRunning ? "Stop" : "Resume"}
        </Button>
      </div>
      <ProgressBar label="Files scored" fraction={total > 0 ? done / total : undefined} />
      {error && <Notice tone="danger">{error}</Notice>}
    </div>
  );
}

export function EvaluationPage({ id, selected }: { id: string; selected?: Selected }) {
  const query = useQuery({
    queryKey: ["evaluation", id],
    queryFn: () => loadEvaluation(id),
    refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MS,
  });
  const { data, refetch } = query;
  const back = <LinkButton href={routes.results()}>All results</LinkButton>;
  const state = (
    <QueryState
      query={query}
      loading="Loading the evaluation…"
      failed="The evaluation cannot be opened"
      actions={back}
    />
  );
  if (!data) return state;
  const { title, total, policyName, decider, seed, startedAt, report } = data;
  const facts = [
    count(total, "file"),
    policyName && `policy ${policyName}`,
    `decider ${decider}`,
    `seed ${seed}`,
    dateTime(startedAt),
  ];
  const downloads = Object.entries(OUTPUTS).map(([name, output]) => (
    <LinkButton
      key={name}
      size="sm"
      icon={Download}
      download
      href={signed(`/api/eval/${encodeURIComponent(id)}/files/${name}`)}
    >
      {output.title}
    </LinkButton>
  ));
  return (
    <Page title={title} description={facts.filter(Boolean).join(" · ")} actions={report && downloads}>
      {state}
      {report ? <ReportView id={id} report={report} /> : <Unfinished state={data} onChange={() => refetch()} />}
      {report && selected && (
        <CellRuns key={`${selected.arm} ${selected.cell}`} id={id} report={report} selected={selected} />
      )}
    </Page>
  );
}
