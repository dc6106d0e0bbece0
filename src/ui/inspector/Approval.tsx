import { Check, CheckCheck, X } from "lucide-react";
import { type MouseEvent, type ReactNode, useId, useState } from "react";
import type { Judgement } from "../../core/judgement.ts";
import type { Approval as Answer } from "../../formats/run.ts";
import { Button } from "../kit/Button.tsx";
import { toastError } from "../kit/Toasts.tsx";

interface ApprovalProps {
  judgement: Pick<Judgement, "summary" | "destinations" | "reason" | "forRun">;
  /** Where the action can be seen in its run. Without it, the action is on show nearby and is not described again. */
  place?: ReactNode;
  answer(approval: Answer): Promise<unknown>;
}

/** The one place where a person answers a held action. Give it the action's id as its `key`. */
export function Approval({ judgement, place, answer }: ApprovalProps) {
  const { summary, destinations, reason, forRun } = judgement;
  const addedId = useId();
  const [answered, setAnswered] = useState(false);
  const send = (approval: Answer) => (click: MouseEvent) => {
    // By the second half of a double click, the next hold may have taken this one's place.
    if (click.detail > 1) return;
    setAnswered(true);
    answer(approval).catch((error) => {
      setAnswered(false);
      toastError(error);
    });
  };
  return (
    <section
      aria-label={`Waits for your answer: ${summary}`}
      className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1.5 border-b bg-warn-soft px-3 py-2"
    >
      {place && (
        <div className="wrap-anywhere min-w-0 grow basis-64">
          <p>
            <span className="font-semibold text-warn">Held:</span> <span className="font-semibold">{summary}</span>
            {destinations.length > 0 && ` (to ${destinations.join(", ")})`}, {place}
          </p>
          <p className="text-xs">{reason}</p>
        </div>
      )}
      <div className="flex min-w-0 max-w-md flex-col gap-1.5">
        <div className="flex flex-wrap items-center gap-2">
          {!place && <span className="font-medium">Allow it?</span>}
          <Button variant="primary" icon={X} disabled={answered} onClick={send(false)}>
            Deny
          </Button>
          <Button icon={Check} title="Approve exactly this action, once" disabled={answered} onClick={send(true)}>
            This once
          </Button>
          {forRun && (
            <Button icon={CheckCheck} aria-describedby={addedId} disabled={answered} onClick={send("run")}>
              For this run
            </Button>
          )}
        </div>
        {forRun && (
          <p id={addedId} className="wrap-anywhere text-xs">
            “For this run” adds to the warrant: <span className="font-medium">{forRun}</span>
          </p>
        )}
      </div>
    </section>
  );
}
