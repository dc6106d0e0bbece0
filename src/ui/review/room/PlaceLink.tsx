import type { Run } from "../../../formats/run.ts";
import { routes } from "../../routes.ts";
import { locate, stepName } from "./place.ts";

/** The run and step of a finding or a moment, as a link to the inspector. */
export function PlaceLink({ runs, at }: { runs: Run[]; at: { run: string; event: string } }) {
  const place = locate(runs, at);
  if (!place) return <span className="text-muted text-xs">Its run is no longer in the workspace.</span>;
  return (
    <a href={routes.run(at.run, at.event)} className="link wrap-anywhere text-muted text-xs">
      {place.timeline.run.header.title} · {stepName(place.timeline, at.event)}
    </a>
  );
}
