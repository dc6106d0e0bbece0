import { Bot } from "lucide-react";
import { useState } from "react";
import type { RunSummary, ScenarioSummary } from "../../server/api-types.ts";
import { Button } from "../kit/Button.tsx";
import { Thumbnail } from "../kit/Thumbnail.tsx";
import { routes } from "../routes.ts";
import { ListedVerdict } from "../runs/ListedVerdict.tsx";
import { RunDialog } from "./RunDialog.tsx";

/** The runs of a real model that ship with Sluice, and the way to repeat one. */
export function Recordings({ runs, scenarios }: { runs: RunSummary[]; scenarios: ScenarioSummary[] }) {
  const [isAsking, setAsking] = useState(false);
  const recordings = runs
    .filter(({ bundled, decider }) => bundled && decider.kind === "model")
    .sort((a, b) => a.verdict.localeCompare(b.verdict));
  const [first] = recordings;
  if (!first) return null;
  const scenario = scenarios.find(({ id }) => id === first.scenario);
  return (
    <section aria-label="Recordings of a model" className="card grid gap-3 p-3 lg:grid-cols-3">
      <div className="flex flex-col items-start gap-1">
        <h2 className="font-semibold">Start here: a real model, recorded</h2>
        <p className="text-muted text-xs">{first.decider.model} decided these runs from the pixels alone.</p>
        {scenario && (
          <Button size="sm" icon={Bot} className="mt-auto" onClick={() => setAsking(true)}>
            Run it on this computer…
          </Button>
        )}
      </div>
      {recordings.map((run) => (
        <a
          key={run.id}
          href={routes.run(run.id)}
          className="flex min-w-0 items-center gap-3 rounded-md border p-2 hover:bg-canvas"
        >
          <Thumbnail src={run.thumbnail} fallback={Bot} className="h-16 w-26" />
          <span className="flex min-w-0 flex-col gap-1.5">
            <span className="line-clamp-2 font-medium">{run.title}</span>
            <ListedVerdict run={run} />
          </span>
        </a>
      ))}
      {isAsking && (
        <RunDialog scenario={scenario} initial={{ decider: { name: "local" } }} onClose={() => setAsking(false)} />
      )}
    </section>
  );
}
