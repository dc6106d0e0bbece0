import { useQuery } from "@tanstack/react-query";
import { ScanSearch } from "lucide-react";
import { useState } from "react";
import type { PolicyChange } from "../../../review/what-if/changes.ts";
import { body } from "../../api.ts";
import { useInspector } from "../../inspector/store.ts";
import { DecisionBadge } from "../../kit/Badge.tsx";
import { Button } from "../../kit/Button.tsx";
import { count } from "../../kit/format.ts";
import { Notice } from "../../kit/States.tsx";
import { routes } from "../../routes.ts";
import { useFilter, useGroupStops } from "../../runs/triage/api.ts";
import { questionsApi } from "../questions-api.ts";

interface ImpactProps {
  changes: PolicyChange[];
  /** The action that the changes are meant for. */
  action: string;
}

function OtherReleases({ changes, action }: ImpactProps) {
  const here = useInspector((state) => state.timeline.run.header.id);
  const group = useGroupStops(useFilter());
  const { data, error } = useQuery({
    queryKey: ["impact", changes],
    queryFn: ({ signal }) => body(questionsApi.impact.$post({ json: { changes } }, { init: { signal } })),
  });
  if (error) return <Notice tone="danger">{error.message}</Notice>;
  if (!data) return <p className="text-muted text-xs">Judging the workspace's runs again…</p>;
  const meant = new Set((group ?? [{ run: here, event: action }]).map(({ run, event }) => `${run} ${event}`));
  const others = data.released.filter(({ run, id }) => !meant.has(`${run} ${id}`));
  const found = others.length ? `It also releases ${count(others.length, "other action")}` : "It releases nothing else";
  return (
    <section aria-label="Elsewhere in the workspace" className="flex flex-col gap-1 text-xs">
      <p role="status" className="font-medium">
        {group &&
          `It releases ${data.released.length - others.length} of this group's ${count(group.length, "stop")}. `}
        {found} in the workspace's {count(data.judged, "run")} with a stop.
      </p>
      <ul className="-mx-1 max-h-48 overflow-y-auto">
        {others.map(({ run, id, title, summary, decision, rule, destinations }) => (
          <li key={`${run} ${id}`}>
            <a href={routes.run(run, id)} className="block rounded p-1 -outline-offset-2 hover:bg-canvas">
              <span className="flex items-center gap-1.5">
                <span className="flex-1 truncate" title={destinations.join(", ")}>
                  {summary}
                </span>
                <DecisionBadge decision={decision} />
                <span className="font-mono text-2xs text-muted">{rule}</span>
              </span>
              <span className="block truncate text-muted">{run === here ? "This run" : title}</span>
            </a>
          </li>
        ))}
      </ul>
      {data.problems.length > 0 && (
        <Notice tone="warn">
          {count(data.problems.length, "run")} could not be judged: {data.problems.map(({ id }) => id).join(", ")}
        </Notice>
      )}
    </section>
  );
}

/** Judges a whole workspace, so it waits to be asked. */
export function WorkspaceImpact(props: ImpactProps) {
  const [isAsked, setAsked] = useState(false);
  if (isAsked) return <OtherReleases {...props} />;
  return (
    <Button size="sm" icon={ScanSearch} className="self-start" onClick={() => setAsked(true)}>
      What else would it release?
    </Button>
  );
}
