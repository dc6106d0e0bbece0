import { useQuery } from "@tanstack/react-query";
import { Crosshair, Plus } from "lucide-react";
import { Badge } from "../kit/Badge.tsx";
import { LinkButton } from "../kit/Button.tsx";
import { count, dateTime } from "../kit/format.ts";
import { Page } from "../kit/Page.tsx";
import { EmptyState, Notice, QueryState } from "../kit/States.tsx";
import { DeleteButton } from "../results/DeleteButton.tsx";
import { routes } from "../routes.ts";
import { campaignsApi, loadCampaigns } from "./api.ts";

export function CampaignList() {
  const query = useQuery({ queryKey: ["campaigns"], queryFn: loadCampaigns });
  const { data } = query;
  const state = <QueryState query={query} loading="Loading campaigns…" failed="The campaigns cannot be listed" />;
  if (!data) return state;
  const create = (
    <LinkButton variant="primary" icon={Plus} href={routes.campaigns("new")}>
      New campaign
    </LinkButton>
  );
  return (
    <Page
      title="Campaigns"
      description="Which attacks work on your agent, and whether the gate stops them."
      actions={create}
    >
      {state}
      {data.problems.map((problem) => (
        <Notice key={problem} tone="warn">
          {problem}
        </Notice>
      ))}
      <ul aria-label="Campaigns" className="card divide-y empty:hidden">
        {data.campaigns.map(({ id, title, agents, total, shard, status, startedAt }) => (
          <li key={id} className="flex items-center gap-3 px-4 py-2.5">
            <a href={routes.campaigns(id)} className="min-w-0 flex-1 hover:underline">
              <span className="block truncate font-medium">{title}</span>
              <span className="block truncate text-muted text-xs">
                {count(total, "run")} of {agents.join(", ")}
              </span>
            </a>
            {shard && <Badge>{`shard ${shard.index}/${shard.of}`}</Badge>}
            {status !== "finished" && <Badge tone={status === "running" ? "info" : "warn"}>{status}</Badge>}
            <span className="text-muted text-xs">{dateTime(startedAt)}</span>
            <DeleteButton
              what="campaign"
              label={`Delete the campaign ${title}`}
              remove={() => campaignsApi[":id"].$delete({ param: { id } })}
              onDeleted={() => query.refetch()}
            >
              Its results are removed for good. Its runs stay under Runs.
            </DeleteButton>
          </li>
        ))}
      </ul>
      {data.campaigns.length === 0 && (
        <div className="card py-12">
          <EmptyState icon={Crosshair} title="No campaign has run yet">
            Choose New campaign, and point at a place where an outsider could write. What <code>sluice campaign</code>{" "}
            runs in this workspace is listed here too.
          </EmptyState>
        </div>
      )}
    </Page>
  );
}
