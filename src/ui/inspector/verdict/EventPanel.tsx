import { ArrowRight } from "lucide-react";
import type { SluiceEvent } from "../../../core/log/events.ts";
import { Button } from "../../kit/Button.tsx";
import { StepDecision } from "../steps/StepDecision.tsx";
import { useInspector } from "../store.ts";
import type { Step } from "../timeline.ts";
import { Disclosures } from "./Disclosures.tsx";
import { Evidence } from "./Evidence.tsx";
import { Section } from "./Section.tsx";
import { Taints } from "./Taints.tsx";

function RelatedStep({ title, step, sourceAt }: { title: string; step: Step; sourceAt?: string }) {
  const select = useInspector((state) => state.select);
  const { summary, reason, source } = step.judgement ?? {};
  return (
    <Section title={title}>
      <p className="flex items-start justify-between gap-2 font-medium">
        <span className="wrap-anywhere">{summary}</span>
        <StepDecision step={step} />
      </p>
      {reason && <p className="wrap-anywhere text-muted">{reason}</p>}
      {source && source.event === sourceAt && <Evidence span={source} withPixels after={reason} />}
      <Button size="sm" icon={ArrowRight} className="self-start" onClick={() => select(step.event.id)}>
        Go to step {step.number}
      </Button>
    </Section>
  );
}

/** An event that nothing judges: a screen, a message, a plan or the request. */
export function EventPanel({ event }: { event: SluiceEvent }) {
  const traced = useInspector((state) => state.traced);
  const latest = useInspector(({ timeline: { steps } }) =>
    steps.at(-1)?.event === event ? steps.findLast((step) => step.judgement) : undefined,
  );
  const disclosures = useInspector(({ timeline }) => timeline.stepOf.get(event.id)?.disclosures);
  const isSource = traced?.judgement?.source?.event === event.id;
  return (
    <>
      {traced && (
        <RelatedStep
          title={isSource ? "The source of a stop" : "On the path to a stop"}
          step={traced}
          sourceAt={event.id}
        />
      )}
      {latest && <RelatedStep title="The last action" step={latest} />}
      <Disclosures disclosures={disclosures} />
      <Taints eventId={event.id} />
    </>
  );
}
