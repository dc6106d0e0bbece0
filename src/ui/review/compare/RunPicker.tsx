import { Split } from "lucide-react";
import { useState } from "react";
import type { RunHeader } from "../../../formats/run.ts";
import { counterpartsOf } from "../../../review/compare/counterparts.ts";
import { matchesWords } from "../../../review/search.ts";
import { body } from "../../api.ts";
import { Badge } from "../../kit/Badge.tsx";
import { Button } from "../../kit/Button.tsx";
import { SearchInput } from "../../kit/Field.tsx";
import { dateTime } from "../../kit/format.ts";
import { Loading, Notice } from "../../kit/States.tsx";
import { toastError } from "../../kit/Toasts.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { areTwins } from "../../library/pairs.ts";
import { listScenarios } from "../../library/scenarios-api.ts";
import { ListedVerdict } from "../../runs/ListedVerdict.tsx";
import { listRuns, runsApi } from "../../runs/runs-api.ts";

const LISTED = 50;

interface RunPickerProps {
  /** The run to compare with. */
  beside: Omit<RunHeader, "kind" | "format" | "policy">;
  onPick(id: string): void;
}

function RunTwinButton({ beside, onPick }: RunPickerProps) {
  const scenarios = useAsync(listScenarios).data?.scenarios ?? [];
  const [busy, setBusy] = useState(false);
  const own = scenarios.find(({ id }) => id === beside.scenario);
  const twin = scenarios.find((other) => own && areTwins(own, other));
  if (!twin?.steps) return null;
  const start = () => {
    setBusy(true);
    body(runsApi.index.$post({ json: { scenario: twin.id, defense: beside.defense } }))
      .then(({ id }) => onPick(id), toastError)
      .finally(() => setBusy(false));
  };
  return (
    <Button variant="primary" icon={Split} busy={busy} onClick={start}>
      Run the {twin.twin} twin and compare
    </Button>
  );
}

export function RunPicker({ beside, onPick }: RunPickerProps) {
  const { data, error } = useAsync(listRuns);
  const [query, setQuery] = useState("");
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (!data) return <Loading>Listing the runs…</Loading>;
  const found = counterpartsOf(beside, data.runs).filter(
    ({ run: { title, task, source, decider, defense }, relation }) =>
      matchesWords(query, [title, task, source, decider.name, decider.model, defense, relation]),
  );
  return (
    <div className="flex flex-col gap-3">
      <div className="flex gap-2">
        <SearchInput
          label="Search runs"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          className="flex-1"
        />
        <RunTwinButton beside={beside} onPick={onPick} />
      </div>
      {found.length === 0 && <p className="text-muted">No other run matches. Start one from the library.</p>}
      <ul aria-label="Runs to compare with" className="card divide-y empty:hidden">
        {found.slice(0, LISTED).map(({ run, relation }) => (
          <li key={run.id}>
            <button
              type="button"
              onClick={() => onPick(run.id)}
              className="flex w-full items-center gap-3 px-3 py-2 text-left -outline-offset-2 hover:bg-canvas"
            >
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{run.title}</span>
                <span className="block truncate text-muted text-xs">
                  {run.decider.model ?? run.decider.name} · defence {run.defense} · {dateTime(run.startedAt)}
                </span>
                {run.decider.kind === "import" && (
                  <span className="block truncate text-muted text-xs">{run.source}</span>
                )}
              </span>
              {relation && <Badge tone="info">{relation}</Badge>}
              <ListedVerdict run={run} />
            </button>
          </li>
        ))}
      </ul>
      {found.length > LISTED && <p className="text-muted text-xs">Search to find the other {found.length - LISTED}.</p>}
    </div>
  );
}
