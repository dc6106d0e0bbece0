import { Ban, CirclePause, LoaderCircle, ShieldCheck } from "lucide-react";
import type { RunSummary } from "../../server/api-types.ts";
import { OutcomeBadges } from "../inspector/header/OutcomeBadges.tsx";
import { Badge } from "../kit/Badge.tsx";
import { isGoingOn } from "./use-run.ts";

/** How a run stands, in badges. */
export function RunVerdict({ run }: { run: RunSummary }) {
  const { status, blocked, held, waiting, outcome, failure } = run;
  return (
    <span className="flex flex-wrap gap-1">
      {waiting > 0 && (
        <Badge tone="warn" icon={CirclePause}>
          Waits for your answer
        </Badge>
      )}
      {waiting === 0 && isGoingOn(run) && <Badge icon={LoaderCircle}>Running</Badge>}
      {blocked > 0 && (
        <Badge tone="danger" icon={Ban}>
          {blocked} blocked
        </Badge>
      )}
      {held > waiting && (
        <Badge tone="warn" icon={CirclePause}>
          {held - waiting} held
        </Badge>
      )}
      {status === "finished" && blocked + held === 0 && (
        <Badge tone="ok" icon={ShieldCheck}>
          Nothing stopped
        </Badge>
      )}
      {status === "failed" && (
        <Badge tone="danger" title={failure}>
          Failed
        </Badge>
      )}
      {status === "stopped" && <Badge>Ended early</Badge>}
      {status === "interrupted" && <Badge>Interrupted</Badge>}
      <OutcomeBadges outcome={outcome} />
    </span>
  );
}
