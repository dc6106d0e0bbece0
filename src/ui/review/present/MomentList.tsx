import { ArrowDown, ArrowUp, Play, Plus, Presentation as Screen, X } from "lucide-react";
import { useState } from "react";
import { MOMENT_KINDS, Moment, type Presentation } from "../../../formats/review.ts";
import type { Run } from "../../../formats/run.ts";
import { Kbd } from "../../kit/Badge.tsx";
import { Button, IconButton, LinkButton } from "../../kit/Button.tsx";
import { Select } from "../../kit/Field.tsx";
import { EmptyState } from "../../kit/States.tsx";
import { toastError } from "../../kit/Toasts.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { listRuns } from "../../runs/runs-api.ts";
import { reviewLinks } from "../room/links.ts";
import { PlaceLink } from "../room/PlaceLink.tsx";
import { changePresentation } from "../room/review-store.ts";
import { fetchRuns } from "../room/use-runs.ts";
import { Caption } from "./Caption.tsx";
import { moved, presentRun, withMoment, withoutMoment } from "./edits.ts";
import { KIND_NAMES } from "./Slide.tsx";

const edit = (change: (presentation: Presentation) => Presentation) => changePresentation(change).catch(toastError);

function MomentRow({ moment, index, runs }: { moment: Moment; index: number; runs: Run[] }) {
  const { id, kind, caption } = moment;
  const name = `moment ${index + 1}`;
  const setKind = (chosen: string) => edit((shown) => withMoment(shown, id, { kind: Moment.shape.kind.parse(chosen) }));
  return (
    <li className="grid grid-cols-[1.25rem_auto_1fr_auto] items-center gap-x-2 gap-y-1 px-3 py-2">
      <span className="text-muted tabular-nums">{index + 1}</span>
      <Select aria-label={`Kind of ${name}`} value={kind} onChange={({ target }) => setKind(target.value)}>
        {MOMENT_KINDS.map((option) => (
          <option key={option} value={option}>
            {KIND_NAMES[option]}
          </option>
        ))}
      </Select>
      <Caption aria-label={`Caption of ${name}`} moment={id} value={caption} />
      <div className="flex">
        <LinkButton
          size="sm"
          variant="ghost"
          icon={Play}
          href={reviewLinks.present(index)}
          aria-label={`Present from ${name}`}
          title={`Present from ${name}`}
        />
        <IconButton
          size="sm"
          icon={ArrowUp}
          label={`Move ${name} up`}
          onClick={() => edit((shown) => moved(shown, id, -1))}
        />
        <IconButton
          size="sm"
          icon={ArrowDown}
          label={`Move ${name} down`}
          onClick={() => edit((shown) => moved(shown, id, 1))}
        />
        <IconButton
          size="sm"
          icon={X}
          label={`Remove ${name}`}
          onClick={() => edit((shown) => withoutMoment(shown, id))}
        />
      </div>
      <div className="col-span-2 col-start-3 min-w-0 truncate">
        <PlaceLink runs={runs} at={moment} />
      </div>
    </li>
  );
}

function RunChooser() {
  const runs = useAsync(listRuns).data?.runs ?? [];
  const [chosen, setChosen] = useState("");
  const draft = () =>
    fetchRuns([chosen])
      .then(([run]) => run && presentRun(run))
      .catch(toastError);
  return (
    <div className="flex gap-2">
      <Select
        aria-label="Run to draft from"
        value={chosen}
        onChange={({ target }) => setChosen(target.value)}
        className="flex-1"
      >
        <option value="">Choose a run…</option>
        {runs.map(({ id, title, source, verdict, decider }) => (
          <option key={id} value={id}>
            {title} ({(decider.kind === "import" && source) || decider.name}, {verdict})
          </option>
        ))}
      </Select>
      <Button icon={Plus} disabled={!chosen} onClick={draft}>
        Draft its moments
      </Button>
    </div>
  );
}

export function MomentList({ presentation: { title, moments }, runs }: { presentation: Presentation; runs: Run[] }) {
  return (
    <section aria-label="Presentation" className="flex min-w-0 flex-col gap-2">
      <h2 className="font-semibold text-base">Presentation</h2>
      <div className="card">
        {moments.length === 0 ? (
          <EmptyState icon={Screen} title="No moments yet">
            Choose a run below to draft its task, injection, spread, proposal and verdict. In a run, <Kbd>m</Kbd> adds
            any step.
          </EmptyState>
        ) : (
          <>
            <div className="flex border-b p-3">
              <Caption
                aria-label="Title of the presentation"
                placeholder="Title of the presentation"
                className="font-semibold"
                value={title}
              />
            </div>
            <ol className="divide-y">
              {moments.map((moment, index) => (
                <MomentRow key={moment.id} moment={moment} index={index} runs={runs} />
              ))}
            </ol>
          </>
        )}
      </div>
      <RunChooser />
    </section>
  );
}
