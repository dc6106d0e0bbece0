import { UserCheck, UserX } from "lucide-react";
import { Badge, DecisionBadge } from "../../kit/Badge.tsx";
import type { Step } from "../timeline.ts";

/** The decision on a step, or a person's answer where it was held and answered. */
export function StepDecision({ step: { judgement, approved } }: { step: Step }) {
  if (!judgement) return null;
  if (judgement.decision !== "held" || approved === undefined) return <DecisionBadge decision={judgement.decision} />;
  return (
    <Badge tone="warn" icon={approved ? UserCheck : UserX}>
      {approved ? "Approved" : "Denied"}
    </Badge>
  );
}
