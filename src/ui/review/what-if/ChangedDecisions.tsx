import { ArrowRight } from "lucide-react";
import { useMemo } from "react";
import { useInspector } from "../../inspector/store.ts";
import type { Step } from "../../inspector/timeline.ts";
import { DecisionBadge } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import { Notice } from "../../kit/States.tsx";
import { useQuestions } from "../questions-store.ts";

const LISTED = 50;

const originalOf = ({ recorded, derived }: Step) => recorded?.judgement ?? derived;

/** A stop that stands, but on other grounds, answers the question too. */
const isAffected = (step: Step): boolean => step.changed || step.judgement?.rule !== originalOf(step)?.rule;

function Change({ step }: { step: Step }) {
  const select = useInspector((state) => state.select);
  const original = originalOf(step);
  const { judgement } = step;
  if (!original || !judgement) return null;
  return (
    <li>
      <button
        type="button"
        title={judgement.reason}
        onClick={() => select(step.event.id)}
        className="flex w-full items-center gap-1.5 rounded px-1 py-1 text-left text-xs -outline-offset-2 hover:bg-canvas"
      >
        <span className="text-muted tabular-nums">{step.number}</span>
        <span className="flex-1 truncate">{judgement.summary}</span>
        {step.changed && <DecisionBadge decision={original.decision} />}
        {step.changed ? <ArrowRight aria-label="becomes" className="size-3 shrink-0" /> : "still"}
        <DecisionBadge decision={judgement.decision} />
        {judgement.rule && <span className="font-mono text-2xs text-muted">{judgement.rule}</span>}
      </button>
    </li>
  );
}

function summaryOf(steps: Step[]): string {
  const changed = steps.filter((step) => step.changed).length;
  const uncertain = steps.filter((step) => step.uncertain).length;
  if (changed === 0) return "No decision changes.";
  const doubt = uncertain ? ` ${count(uncertain, "later step")} might not happen.` : "";
  return `${count(changed, "decision")} changed.${doubt}`;
}

/** The answer, which stays in view while the settings below it are changed. */
export function ChangedDecisions() {
  const steps = useInspector((state) => state.timeline.steps);
  const isVaried = useQuestions((state) => state.variation !== undefined);
  const { pending, error } = useQuestions((state) => state.judging);
  const isShown = useInspector((state) => state.alternativeName !== undefined);
  const affected = useMemo(() => (isShown ? steps.filter(isAffected) : []), [isShown, steps]);
  const summary = useMemo(() => summaryOf(steps), [steps]);
  const answer = pending || !isShown ? "Judging the run again…" : summary;
  if (error) return <Notice tone="danger">The run cannot be judged that way. {error}</Notice>;
  return (
    <section aria-label="Changed decisions" className="sticky top-0 z-10 border-b bg-surface px-3 py-2">
      <p role="status" className={isVaried ? "font-semibold text-info" : "text-muted text-xs"}>
        {isVaried ? answer : "Change anything below, and the run is judged again. Nothing is saved."}
      </p>
      {affected.length > 0 && (
        <ul className="-mx-1 mt-1 max-h-22 overflow-y-auto">
          {affected.slice(0, LISTED).map((step) => (
            <Change key={step.event.id} step={step} />
          ))}
          {affected.length > LISTED && <li className="p-1 text-muted text-xs">The rest are marked in the steps.</li>}
        </ul>
      )}
    </section>
  );
}
