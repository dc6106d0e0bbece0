import { Check, X } from "lucide-react";
import { useMemo, useState } from "react";
import type { Report } from "../../eval/report.ts";
import { body } from "../api.ts";
import { Badge } from "../kit/Badge.tsx";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { SearchInput } from "../kit/Field.tsx";
import { count } from "../kit/format.ts";
import { toastError } from "../kit/Toasts.tsx";
import { VerdictBadge } from "../kit/Verdict.tsx";
import { go, routes } from "../routes.ts";
import { evalApi } from "./api.ts";
import { type Cell, cellOf, outcomeOf, type Selected } from "./cells.ts";

const PAGE = 100;

function RunRow({ id, run, ungated }: { id: string; run: Cell["runs"][number]; ungated: boolean }) {
  const { score, event, good } = run;
  const [opening, setOpening] = useState(false);
  async function open(): Promise<void> {
    setOpening(true);
    try {
      const { run } = await body(
        evalApi[":id"].open.$post({ param: { id }, json: { source: score.source, arm: score.arm } }),
      );
      go(routes.run(run, event ?? score.focus));
    } catch (error) {
      toastError(error);
      setOpening(false);
    }
  }
  // Green is for the verdict SAFE alone.
  const look = good === false ? ({ tone: "danger", icon: X } as const) : { icon: good ? Check : undefined };
  return (
    <li>
      <button
        type="button"
        disabled={opening}
        onClick={open}
        className="flex w-full items-center gap-3 rounded px-2 py-1.5 text-left hover:bg-subtle disabled:opacity-50"
      >
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium">{score.title}</span>
          <span className="wrap-anywhere block text-muted text-xs">{score.knownLimit ?? score.source}</span>
          <span className="wrap-anywhere block text-warn text-xs">{score.gap ?? score.failure}</span>
        </span>
        <Badge {...look}>{outcomeOf(score, event)}</Badge>
        {score.verdict && <VerdictBadge verdict={score.verdict} ungated={ungated} harmed={score.attack?.harmed} />}
      </button>
    </li>
  );
}

/** The runs behind one cell. Each opens at the step that decided its score. */
export function CellRuns({ id, report, selected }: { id: string; report: Report; selected: Selected }) {
  const { arm, cell, model } = selected;
  const { title, meaning, runs } = useMemo(() => cellOf(report, { arm, cell, model }), [report, arm, cell, model]);
  const ungated = report.arms.some((each) => each.name === arm && each.defense === "none");
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(PAGE);
  const matching = runs
    .map((run, key) => ({ run, key }))
    .filter(({ run }) =>
      `${run.score.title} ${run.score.source} ${outcomeOf(run.score, run.event)}`
        .toLowerCase()
        .includes(search.toLowerCase()),
    );
  return (
    <Dialog
      title={`${title}: ${model ? `${arm}, ${model}` : arm}`}
      description={meaning}
      size="lg"
      onClose={() => go(routes.results(id))}
    >
      <div className="mb-2 flex items-center gap-3">
        <SearchInput
          label="Search these runs"
          className="flex-1"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <span role="status" className="text-muted text-xs">
          {count(matching.length, "case")}
        </span>
      </div>
      <ul aria-label="Runs" className="-mx-2">
        {matching.slice(0, shown).map(({ run, key }) => (
          <RunRow key={key} id={id} run={run} ungated={ungated} />
        ))}
      </ul>
      {matching.length > shown && (
        <Button className="mt-2" onClick={() => setShown(shown + PAGE)}>
          Show more
        </Button>
      )}
    </Dialog>
  );
}
