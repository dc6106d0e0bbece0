import { History, SearchX } from "lucide-react";
import { useEffect, useState } from "react";
import type { RunSummary } from "../../server/api-types.ts";
import { Button, LinkButton } from "../kit/Button.tsx";
import { Checkbox, SearchInput } from "../kit/Field.tsx";
import { count } from "../kit/format.ts";
import { Page } from "../kit/Page.tsx";
import { EmptyState, ErrorState, Loading } from "../kit/States.tsx";
import { matchesWords } from "../kit/search.ts";
import { useAsync } from "../kit/use-async.ts";
import { Problems } from "../library/Problems.tsx";
import { routes } from "../routes.ts";
import { OpenFilesButton } from "../shell/OpenFilesButton.tsx";
import { RunTable } from "./RunTable.tsx";
import { listRuns } from "./runs-api.ts";

const REFRESH_MS = 2000;
const PAGE = 100;

function RunList({ runs, onChange }: { runs: RunSummary[]; onChange(): void }) {
  const [query, setQuery] = useState("");
  const [stoppedOnly, setStoppedOnly] = useState(false);
  const [limit, setLimit] = useState(PAGE);
  if (runs.length === 0) {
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
  const found = runs.filter(
    ({ title, task, decider, defense, source, verdict }) =>
      (!stoppedOnly || verdict === "BLOCKED") &&
      matchesWords(query, [title, task, decider.name, decider.model, defense, source]),
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <SearchInput
          label="Search runs"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          className="w-72"
        />
        <Checkbox
          label="Something was stopped"
          checked={stoppedOnly}
          onChange={({ target }) => setStoppedOnly(target.checked)}
        />
        <p role="status" className="ml-auto text-muted">
          {count(found.length, "run")}
        </p>
      </div>
      {found.length === 0 ? (
        <EmptyState icon={SearchX} title="No run matches">
          Try fewer words, or clear the filter.
        </EmptyState>
      ) : (
        <RunTable runs={found.slice(0, limit)} onChange={onChange} />
      )}
      {found.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}

export function RunsScreen() {
  const { data, error, reload } = useAsync(listRuns);
  // Runs also arrive from the command line and from gated agents. Waiting for each answer keeps requests from piling up.
  useEffect(() => {
    if (!data) return;
    const timer = setTimeout(reload, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [data, reload]);
  return (
    <Page
      title="Runs"
      description="Every run and imported log in this workspace, newest first."
      actions={<OpenFilesButton />}
      keepsScroll={data !== undefined}
    >
      {error && <ErrorState title="The runs could not be listed" message={error} onRetry={reload} />}
      {!error && !data && <Loading>Listing the runs…</Loading>}
      {data && <Problems problems={data.problems} noun="run" />}
      {data && <RunList runs={data.runs} onChange={reload} />}
    </Page>
  );
}
