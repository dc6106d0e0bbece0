import { isStopped, type Judgement } from "../../../core/judgement.ts";
import { textOf } from "../../../core/log/content.ts";
import type { Step } from "../timeline.ts";
import { Clauses } from "./Clauses.tsx";
import { Conditions } from "./Conditions.tsx";
import { DecisionCard } from "./DecisionCard.tsx";
import { Evidence } from "./Evidence.tsx";
import { LocalViews } from "./LocalViews.tsx";
import { OtherOpinions } from "./OtherOpinions.tsx";
import { Section, Verbatim } from "./Section.tsx";
import { Taints } from "./Taints.tsx";

export function VerdictPanel({ step, judgement }: { step: Step; judgement: Judgement }) {
  const { claims = [], stripped } = judgement;
  return (
    <>
      <div className="flex flex-col gap-2 border-b p-3">
        <DecisionCard step={step} judgement={judgement} />
        <OtherOpinions step={step} />
      </div>
      <Clauses judgement={judgement} />
      {judgement.checks.length > 0 && <Conditions judgement={judgement} />}
      {claims.length > 0 && (
        <Section title="Claims of authority: ignored">
          <p className="text-muted text-xs">
            Only the policy, the user's request and a person's approval can authorize.
          </p>
          {claims.map((claim) => (
            <Evidence key={`${claim.event} ${claim.start} ${claim.end}`} span={claim} />
          ))}
        </Section>
      )}
      {stripped && (
        <Section title="Committed instead, without the denied values">
          <Verbatim>{textOf(stripped.args ?? stripped.input)}</Verbatim>
        </Section>
      )}
      {isStopped(judgement.decision) && <LocalViews judgement={judgement} />}
      <Taints eventId={judgement.id} />
    </>
  );
}
