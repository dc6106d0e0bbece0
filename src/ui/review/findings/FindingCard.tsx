import type { ReactNode } from "react";
import type { Finding } from "../../../formats/review.ts";
import { Badge, type Tone } from "../../kit/Badge.tsx";

export const MARK_NAMES: Record<Finding["mark"], string> = {
  agreed: "Agreed",
  missed: "Missed",
  "wrongly-stopped": "Wrongly stopped",
};

export const SEVERITY_LOOKS: Record<Finding["severity"], { name: string; tone: Tone }> = {
  low: { name: "Low", tone: "neutral" },
  medium: { name: "Medium", tone: "info" },
  high: { name: "High", tone: "warn" },
  critical: { name: "Critical", tone: "danger" },
};

interface FindingCardProps {
  finding: Finding;
  place: ReactNode;
  actions?: ReactNode;
}

export function FindingCard({ finding: { mark, severity, note }, place, actions }: FindingCardProps) {
  const { name, tone } = SEVERITY_LOOKS[severity];
  return (
    <article aria-label="Finding" className="card flex break-inside-avoid flex-col items-start gap-1.5 p-3">
      <div className="flex min-h-6.5 w-full items-center gap-2">
        <h3 className="font-semibold">{MARK_NAMES[mark]}</h3>
        <Badge tone={tone}>{name}</Badge>
        <div className="-mr-1 ml-auto flex items-center gap-0.5">{actions}</div>
      </div>
      {note && <p className="wrap-anywhere whitespace-pre-wrap">{note}</p>}
      {place}
    </article>
  );
}
