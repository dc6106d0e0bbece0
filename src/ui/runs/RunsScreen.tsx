import { History, SearchX } from "lucide-react";
import { create } from "zustand";
import type { Filter } from "../../review/triage.ts";
import { Button, LinkButton } from "../kit/Button.tsx";
import { Page } from "../kit/Page.tsx";
import { EmptyState, QueryState } from "../kit/States.tsx";
import { Problems } from "../library/Problems.tsx";
import { routes } from "../routes.ts";
import { OpenFilesButton } from "../shell/OpenFilesButton.tsx";
import { RunTable } from "./RunTable.tsx";
import { refreshTriage, type Triage, useFilter, useTriage } from "./triage/api.ts";
import { Causes } from "./triage/Causes.tsx";
import { Facets } from "./triage/Facets.tsx";

const PAGE = 100;

/** How many runs are listed. It outlives the screen, so that Back finds the list as long as it was. */
const useShown = create(() => PAGE);

function RunList({ triage, filter }: { triage: Triage; filter: Filter }) {
  const { total, matching, runs } = triage;
  if (total === 0) {
    return (
      <EmptyState
        icon={History}
        title="No runs yet"
        actions={
          <LinkButton variant="primary" href={routes.library()}>
            Open the library
          </LinkButton>
        }
      >
        Run a scenario from the library, or drop an agent's log anywhere on this page.
      </EmptyState>
    );
  }
  return (
    <>
      <Facets triage={triage} filter={filter} />
      <Causes triage={triage} filter={filter} />
      {matching === 0 ? (
        <EmptyState icon={SearchX} title="No run matches">
          Try fewer words, or clear the filter.
        </EmptyState>
      ) : (
        <RunTable runs={runs} filter={filter} onChange={refreshTriage} />
      )}
      {matching > runs.length && (
        <Button className="self-center" onClick={() => useShown.setState(runs.length + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}

export function RunsScreen() {
  const filter = useFilter();
  const query = useTriage(filter, useShown());
  const { data } = query;
  return (
    <Page
      title="Runs"
      description="Every run and imported log in this workspace, newest first."
      actions={<OpenFilesButton />}
      keepsScroll={data !== undefined}
    >
      <QueryState query={query} loading="Listing the runs…" failed="The runs could not be listed" />
      {data && <Problems problems={data.problems} noun="file" />}
      {data && <RunList triage={data} filter={filter} />}
    </Page>
  );
}
