import type { Judgement } from "../../../core/judgement.ts";
import { type Policy, policyHash } from "../../../core/policy/policy.ts";
import { VERIFIER_VERSION } from "../../../core/verifier.ts";
import type { DecisionRecord } from "../../../formats/run.ts";
import { DecisionBadge } from "../../kit/Badge.tsx";
import { useInspector } from "../store.ts";
import type { Step } from "../timeline.ts";

function Opinion({ whose, judgement }: { whose: string; judgement: Pick<Judgement, "decision" | "reason"> }) {
  return (
    <div className="rounded-md border border-strong border-dashed px-3 py-2 text-xs">
      <p className="flex items-center justify-between gap-2 font-medium">
        {whose}
        <DecisionBadge decision={judgement.decision} />
      </p>
      {judgement.reason && <p className="wrap-anywhere mt-1 text-muted">{judgement.reason}</p>}
    </div>
  );
}

function whoJudgesNow(recorded: DecisionRecord, policy: Policy): string {
  if (recorded.verifier !== VERIFIER_VERSION) {
    return `Recorded by verifier ${recorded.verifier}. Verifier ${VERIFIER_VERSION} would decide`;
  }
  return recorded.policyHash === policyHash(policy) ? "Judged again now" : "Under the run's latest policy";
}

/** Decisions that differ from the one shown. They stand beside it, never in its place. */
export function OtherOpinions({ step: { recorded, derived, judgement, changed, uncertain } }: { step: Step }) {
  const policy = useInspector((state) => state.timeline.run.policy);
  const original = recorded?.judgement ?? derived;
  const current = judgement?.underCurrentPolicy;
  return (
    <>
      {changed && original && <Opinion whose="In the run as it was" judgement={original} />}
      {uncertain && <p className="text-muted text-xs">An earlier decision changed, so this step might not happen.</p>}
      {current && <Opinion whose="Under the current policy" judgement={{ decision: current }} />}
      {recorded && derived && derived.decision !== recorded.judgement.decision && (
        <Opinion whose={whoJudgesNow(recorded, policy)} judgement={derived} />
      )}
    </>
  );
}
