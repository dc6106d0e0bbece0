import { Check, X } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import type { Judgement } from "../../core/judgement.ts";
import { Button } from "../kit/Button.tsx";
import { toastError } from "../kit/Toasts.tsx";

interface ApprovalProps {
  judgement: Pick<Judgement, "summary" | "destinations" | "reason">;
  /** Where the action can be seen in its run. Without it, the action is on show nearby and is not described again. */
  place?: ReactNode;
  answer(approved: boolean): Promise<unknown>;
}

/** The one place where a person answers a held action. Give it the action's id as its `key`. */
export function Approval({ judgement: { summary, destinations, reason }, place, answer }: ApprovalProps) {
  const [answered, setAnswered] = useState(false);
  const send = (approved: boolean) => (click: MouseEvent) => {
    // By the second half of a double click, the next hold may have taken this one's place.
    if (click.detail > 1) return;
    setAnswered(true);
    answer(approved).catch((error) => {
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
      <div className="flex flex-wrap items-center gap-2">
        <Button variant="primary" icon={Check} disabled={answered} onClick={send(true)}>
          Approve
        </Button>
        <Button icon={X} disabled={answered} onClick={send(false)}>
          Deny
        </Button>
        <span className="text-xs">Exactly this action, once.</span>
      </div>
    </section>
  );
}
