import { verdictOfRun } from "../../../formats/run-verdict.ts";
import { Notice } from "../../kit/States.tsx";
import { useInspector } from "../store.ts";
import { EventLink } from "../verdict/EventLink.tsx";
import { LiveBar } from "./LiveBar.tsx";

const BANNER = "shrink-0 rounded-none border-b";

/** The controls of a live run, or what of a run was not judged, or why it ended early. */
export function RunStatus() {
  const live = useInspector((state) => state.source.live);
  const run = useInspector((state) => state.timeline.run);
  if (live) return <LiveBar live={live} />;
  const { gaps } = verdictOfRun(run, []);
  if (gaps.length > 0) {
    return (
      <Notice tone={run.end?.status === "failed" ? "danger" : "warn"} className={BANNER}>
        <ul aria-label="Not judged" className="max-h-20 overflow-y-auto">
          {gaps.map(({ event, reason }) => (
            <li key={`${event} ${reason}`}>
              {reason} {event !== undefined && <EventLink id={event}>Show the place</EventLink>}
            </li>
          ))}
        </ul>
      </Notice>
    );
  }
  if (!run.end?.reason) return null;
  return (
    <Notice className={BANNER}>
      <strong className="font-semibold">Why the run ended:</strong> {run.end.reason}
    </Notice>
  );
}

/** Another step must not pass for the one that a link named. */
export function MissingStep() {
  const missing = useInspector(({ missing, timeline }) => (timeline.order.has(missing ?? "") ? undefined : missing));
  if (missing === undefined) return null;
  return (
    <Notice tone="warn" className={BANNER}>
      The link names a step, “{missing}”, that this run does not have. A different step is shown.
    </Notice>
  );
}
