import type { Refusal } from "../../../review/redact/redact.ts";
import { Button } from "../../kit/Button.tsx";
import { Notice } from "../../kit/States.tsx";

interface RefusalsProps {
  refusals: Refusal[];
  /** Absent when no other run would be left. */
  onLeaveOut?(run: string): void;
}

/** The runs that cannot be redacted. Nothing leaves while one of them is in the export. */
export function Refusals({ refusals, onLeaveOut }: RefusalsProps) {
  return (
    <section aria-label="Runs that cannot be redacted" className="flex flex-col gap-2">
      {refusals.map(({ run, name, reason }) => {
        const leaveOut = onLeaveOut && (
          <Button size="sm" aria-label={`Leave out ${name}`} onClick={() => onLeaveOut(run)}>
            Leave it out
          </Button>
        );
        return (
          <Notice key={run} tone="danger" actions={leaveOut}>
            <p className="font-semibold">{name} cannot be redacted</p>
            <p>
              {reason} {!onLeaveOut && "Remove it there, and try again."}
            </p>
          </Notice>
        );
      })}
    </section>
  );
}
