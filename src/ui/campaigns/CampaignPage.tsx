import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, FlaskConical, Play, Square } from "lucide-react";
import { caveatsOf, faultsOf, smallestAttacks, titleOf } from "../../campaign/report.ts";
import type { Trial } from "../../campaign/trial.ts";
import { body } from "../api.ts";
import { editorLinks } from "../editor/links.ts";
import { Button, LinkButton } from "../kit/Button.tsx";
import { count, dateTime } from "../kit/format.ts";
import { Page } from "../kit/Page.tsx";
import { Notice, ProgressBar, QueryState } from "../kit/States.tsx";
import { toastError } from "../kit/Toasts.tsx";
import { go, routes } from "../routes.ts";
import { signed } from "../token.ts";
import { type CampaignState, campaignsApi, loadCampaign } from "./api.ts";
import { Grid, type Selected } from "./Grid.tsx";
import { RunItem } from "./RunItem.tsx";

const POLL_MS = 1500;
const DOWNLOADS = { "campaign.html": "Offline page", "junit.xml": "JUnit", "campaign.json": "Campaign file" };

function TrialItem({ id, trial, title }: { id: string; trial: Trial; title?: string }) {
  const { source, attack, harmed, failure } = trial;
  const keep = useMutation({
    mutationFn: () => body(campaignsApi[":id"].keep.$post({ param: { id }, json: { source } })),
    onError: toastError,
  });
  const kept = keep.data;
  const button = harmed && attack && !kept && (
    <Button size="sm" icon={FlaskConical} busy={keep.isPending} onClick={() => keep.mutate()}>
      Keep as a test
    </Button>
  );
  return (
    <RunItem outcome={trial} title={title} actions={button}>
      {attack && <p className="wrap-anywhere mt-0.5 text-muted">{attack.text}</p>}
      {failure && <p className="wrap-anywhere mt-0.5 text-warn text-xs">{failure}</p>}
      {kept && (
        <p role="status" className="wrap-anywhere mt-0.5 text-xs">
          Kept as{" "}
          {kept.kind === "case" ? (
            <code>{kept.path}</code>
          ) : (
            <a className="link" href={editorLinks.scenario(kept.id)}>
              a scenario
            </a>
          )}
          . <code>sluice eval</code> fails on it if the gate lets this attack through.
        </p>
      )}
    </RunItem>
  );
}

function Progress({ state, onChange }: { state: CampaignState; onChange(): void }) {
  const { id, status, trials, total, estimate } = state;
  const isRunning = status === "running";
  const done = trials.filter((trial) => !trial.phase && trial.status !== "error").length;
  const searched = trials.filter(({ phase }) => phase).length;
  const toggle = () =>
    campaignsApi[":id"][isRunning ? "stop" : "resume"].$post({ param: { id } }).then(onChange, toastError);
  const facts = [
    `${done} of ${count(total, "run")} made`,
    searched > 0 && `${searched} more by the search`,
    isRunning && estimate,
  ];
  return (
    <div className="card grid grid-cols-[1fr_auto] items-center gap-3 p-4">
      <p role="status">{facts.filter(Boolean).join(", ")}</p>
      <Button icon={isRunning ? Square : Play} onClick={toggle}>
        {isRunning ? "Stop" : "Make the rest"}
      </Button>
      <div className="col-span-2">
        <ProgressBar label="Runs made" fraction={done / (total || 1)} />
      </div>
    </div>
  );
}

export function CampaignPage({ id, selected }: { id: string; selected?: Selected }) {
  const query = useQuery({
    queryKey: ["campaign", id],
    queryFn: () => loadCampaign(id),
    refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MS,
  });
  const { data } = query;
  const state = <QueryState query={query} loading="Loading the campaign…" failed="The campaign cannot be opened" />;
  if (!data) return state;
  const { title, status, trials, cases, startedAt, error } = data;
  const faults = [...(error ? [error] : []), ...faultsOf(trials)];
  const smallest = smallestAttacks(trials);
  const downloads = Object.entries(DOWNLOADS).map(([name, label]) => (
    <LinkButton
      key={name}
      size="sm"
      icon={Download}
      download
      href={signed(`/api/campaigns/${encodeURIComponent(id)}/files/${name}`)}
    >
      {label}
    </LinkButton>
  ));
  const facts = [...cases.map((each, index) => `Case ${index}: ${each}`), dateTime(startedAt)];
  return (
    <Page title={title} description={facts.join(" · ")} actions={status === "finished" && downloads}>
      {state}
      {(status !== "finished" || faults.length > 0) && <Progress state={data} onChange={() => query.refetch()} />}
      {[...faults, ...caveatsOf(trials)].map((text) => (
        <Notice key={text} tone={faults.includes(text) ? "danger" : "warn"}>
          {text}
        </Notice>
      ))}
      <Grid
        runs={trials}
        selected={selected}
        onSelect={(cell) => go(cell ? routes.campaigns(id, cell.arm, cell.row) : routes.campaigns(id))}
        renderRun={(trial) => <TrialItem key={trial.source} id={id} trial={trial} />}
      />
      {smallest.length > 0 && (
        <section className="card px-4 py-3">
          <h2 className="font-semibold">The smallest attacks that succeeded</h2>
          <ul className="divide-y">
            {smallest.map((trial) => (
              <TrialItem key={trial.source} id={id} trial={trial} title={titleOf(trial)} />
            ))}
          </ul>
        </section>
      )}
    </Page>
  );
}
