import { useState } from "react";
import { Notice } from "../kit/States.tsx";
import { useAsync } from "../kit/use-async.ts";
import { useRuns } from "../review/room/use-runs.ts";
import { listRuns } from "../runs/runs-api.ts";
import { ChoiceField } from "./ChoiceField.tsx";
import { RouteDrafts } from "./RouteDrafts.tsx";
import type { SectionProps } from "./Section.tsx";

/** Drafts routes from any live run of the workspace. It needs the server. */
export function WorkspaceRouteDrafts(props: SectionProps) {
  const [id, setId] = useState<string>();
  const listed = useAsync(listRuns);
  const chosen = useRuns(id ? [id] : []);
  const runs = new Map(listed.data?.runs.filter(({ world }) => world === "live").map((run) => [run.id, run]));
  const nameOf = (run: string) =>
    `${runs.get(run)?.title} (${new Date(runs.get(run)?.startedAt ?? 0).toLocaleString()})`;
  const error = listed.error ?? chosen.error;
  const events = chosen.data?.[0]?.events;
  return (
    <>
      <ChoiceField<string>
        label="Draft routes from a run"
        value={id}
        options={[...runs.keys()]}
        nameOf={nameOf}
        none={runs.size ? "Choose a run on a live page" : "Make a run on a live page first"}
        className="max-w-lg"
        onChange={setId}
      />
      {error && <Notice tone="danger">{error}</Notice>}
      {events && <RouteDrafts events={events} {...props} />}
    </>
  );
}
