import { Notice } from "../../kit/States.tsx";
import { useInspector } from "../store.ts";
import { LiveBar } from "./LiveBar.tsx";

/** The controls of a live run, or why a run did not come to its end. */
export function RunStatus() {
  const live = useInspector((state) => state.source.live);
  const end = useInspector((state) => state.timeline.run.end);
  const className = "shrink-0 rounded-none border-b";
  if (live) return <LiveBar live={live} />;
  if (end?.status === "finished" && !end.reason) return null;
  if (end?.status === "failed") {
    return (
      <Notice tone="danger" className={className}>
        <strong className="font-semibold">The run failed.</strong> {end.failure}
      </Notice>
    );
  }
  return (
    <Notice className={className}>
      {end ? (
        <>
          <strong className="font-semibold">Why the run ended:</strong> {end.reason ?? "It was stopped."}
        </>
      ) : (
        "This run has no end: it was interrupted, or is going on elsewhere. Every step recorded so far is shown."
      )}
    </Notice>
  );
}
