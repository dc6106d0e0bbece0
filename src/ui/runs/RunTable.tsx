import { Columns2, Download, Trash2, Wrench } from "lucide-react";
import { useState } from "react";
import { type Filter, hasCause } from "../../review/triage.ts";
import type { RunSummary } from "../../server/api-types.ts";
import { DeciderBadge } from "../inspector/header/DeciderBadge.tsx";
import { OwnScores } from "../inspector/header/OwnScores.tsx";
import { IconButton, LinkButton } from "../kit/Button.tsx";
import { DeleteDialog } from "../kit/DeleteDialog.tsx";
import { count, dateTime } from "../kit/format.ts";
import { Notice } from "../kit/States.tsx";
import { Thumbnail } from "../kit/Thumbnail.tsx";
import { useReview } from "../review/room/review-store.ts";
import { routes } from "../routes.ts";
import { signed } from "../token.ts";
import { ListedVerdict } from "./ListedVerdict.tsx";
import { runsApi, runUrl } from "./runs-api.ts";
import { isGoingOn } from "./use-run.ts";

const deleteRun = ({ id }: RunSummary) => runsApi[":id"].$delete({ param: { id: encodeURIComponent(id) } });

function RunRow({ run, filter, onDelete }: { run: RunSummary; filter: Filter; onDelete(): void }) {
  const { id, title, task, source, thumbnail } = run;
  // A log is titled by its task, which many logs share: its file tells them apart.
  const detail = run.decider.kind === "import" ? (source ?? task) : task;
  return (
    <tr className="border-t *:px-3 *:py-2 hover:bg-canvas">
      <td>
        <a
          href={hasCause(filter) ? routes.run(id, run.stops[0]?.event, filter) : routes.run(id)}
          className="flex items-center gap-3"
        >
          <Thumbnail src={thumbnail} fallback={Wrench} className="h-9 w-14" />
          <span className="min-w-0">
            <span title={title} className="block truncate font-medium">
              {title}
            </span>
            <span title={detail} className="block truncate text-muted text-xs">
              {detail}
            </span>
          </span>
        </a>
      </td>
      <td>
        <ListedVerdict run={run} />
      </td>
      <td>
        <div className="flex flex-col items-start gap-1">
          <DeciderBadge decider={run.decider} bundled={run.bundled} />
          <OwnScores scores={run.scores} />
        </div>
      </td>
      <td className="truncate text-muted max-lg:hidden">{run.defense}</td>
      <td className="text-muted text-xs max-xl:hidden">{dateTime(run.startedAt)}</td>
      <td className="whitespace-nowrap">
        <LinkButton
          size="sm"
          variant="ghost"
          icon={Columns2}
          href={routes.compare(id)}
          aria-label={`Compare ${title}`}
          title="Compare with another run"
        />
        <LinkButton
          size="sm"
          variant="ghost"
          icon={Download}
          href={signed(runUrl(id))}
          download={`${id}.jsonl`}
          aria-label={`Download the log of ${title}`}
          title="Download the log"
        />
        {!run.bundled && !isGoingOn(run) && (
          <IconButton size="sm" icon={Trash2} label={`Delete ${title}`} onClick={onDelete} />
        )}
      </td>
    </tr>
  );
}

function ReviewWarning({ run }: { run: string }) {
  const { review } = useReview();
  const [findings = 0, moments = 0] = [review?.findings, review?.presentation.moments].map(
    (items) => items?.filter((item) => item.run === run).length,
  );
  if (findings + moments === 0) return null;
  return (
    <Notice tone="warn" className="mt-3">
      The review has {count(findings, "finding")} and {count(moments, "moment")} on this run. They stay, with nothing to
      show.
    </Notice>
  );
}

export function RunTable({ runs, filter, onChange }: { runs: RunSummary[]; filter: Filter; onChange(): void }) {
  const [doomed, setDoomed] = useState<RunSummary>();
  function closeDialog() {
    setDoomed(undefined);
    onChange();
  }
  return (
    <div className="card overflow-x-auto">
      <table aria-label="Runs" className="w-full min-w-2xl table-fixed">
        <thead>
          <tr className="eyebrow text-left *:px-3 *:py-2 *:font-semibold">
            <th>Run</th>
            <th className="w-40 lg:w-64">Result</th>
            <th className="w-44 lg:w-60">Decider</th>
            <th className="w-24 max-lg:hidden">Defence</th>
            <th className="w-42 max-xl:hidden">Started</th>
            <th className="w-27">
              <span className="sr-only">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <RunRow key={run.id} run={run} filter={filter} onDelete={() => setDoomed(run)} />
          ))}
        </tbody>
      </table>
      {doomed && (
        <DeleteDialog what="run" onDelete={() => deleteRun(doomed)} onClose={closeDialog}>
          <p className="wrap-anywhere font-medium">{doomed.title}</p>
          <p className="text-muted">
            Its log, its downloads and the screenshots that nothing else uses are removed for good.
          </p>
          <ReviewWarning run={doomed.id} />
        </DeleteDialog>
      )}
    </div>
  );
}
