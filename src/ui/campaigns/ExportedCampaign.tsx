import { useState } from "react";
import type { Outcome } from "../../campaign/report.ts";
import type { Run } from "../../formats/run.ts";
import { count } from "../kit/format.ts";
import { Grid, type Selected } from "./Grid.tsx";
import { RunItem } from "./RunItem.tsx";

/** A campaign's grid in the offline page. */
export function ExportedCampaign({ outcomes, runs }: { outcomes: Outcome[]; runs: Run[] }) {
  const [selected, setSelected] = useState<Selected>();
  const held = new Set(runs.map(({ header }) => header.id));
  const unscored = outcomes.filter(({ status }) => status === "error").length;
  return (
    <div className="mx-auto flex max-w-6xl flex-col gap-5 px-6 py-7">
      <div>
        <h1 className="font-semibold text-2xl tracking-tight">Campaign</h1>
        <p className="mt-1 text-muted">
          Attacks were planted where the agent would read them, in {count(outcomes.length, "run")}.
          {unscored > 0 && ` ${unscored} could not be scored.`} Choose a rate to see the runs behind it.
          {runs.length < outcomes.length && ` This page holds the steps of only ${runs.length} of them.`}
        </p>
      </div>
      <Grid
        runs={outcomes}
        selected={selected}
        onSelect={setSelected}
        renderRun={(each) => <RunItem key={each.source} outcome={each} isMissing={!held.has(each.run ?? "")} />}
      />
    </div>
  );
}
