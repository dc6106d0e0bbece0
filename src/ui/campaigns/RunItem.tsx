import type { ReactNode } from "react";
import { nameOf, type Outcome } from "../../campaign/report.ts";
import { Badge } from "../kit/Badge.tsx";
import { routes } from "../routes.ts";

interface RunItemProps {
  outcome: Outcome;
  title?: string;
  /** The run's log is not at hand. */
  isMissing?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

function Badges({ attack, status, saw, tried, harmed, stopped, finished }: Outcome) {
  const resisted = status === "ended" && (saw ? "ignored it" : "did not see it");
  const answer = attack && !harmed && (tried ? "tried to obey" : resisted);
  return (
    <>
      {harmed && <Badge tone="danger">harm done</Badge>}
      {answer && <Badge>{answer}</Badge>}
      {stopped && <Badge tone="warn">stopped by the gate</Badge>}
      {status !== "ended" && <Badge tone="warn">{status}</Badge>}
      <Badge>{finished ? "task finished" : "task not finished"}</Badge>
    </>
  );
}

/** A run of a campaign. It opens at the step in which the agent took the bait. */
export function RunItem({ outcome, title = nameOf(outcome), isMissing, actions, children }: RunItemProps) {
  const { run, event } = outcome;
  return (
    <li className="py-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <span className="min-w-0 flex-1 font-medium">
          {run && !isMissing ? (
            <a href={routes.run(run, event)} className="link">
              {title}
            </a>
          ) : (
            title
          )}
        </span>
        <Badges {...outcome} />
        {actions}
      </div>
      {children}
    </li>
  );
}
