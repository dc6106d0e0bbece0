import type { Mark } from "../../../core/judgement.ts";
import { TaintBadge } from "../../kit/Badge.tsx";
import { useInspector } from "../store.ts";
import { EventLink } from "./EventLink.tsx";
import { Section } from "./Section.tsx";
import { taintOrigins } from "./taint-origins.ts";

const FOUND_BY: Record<Mark["by"], string> = {
  pattern: "a pattern",
  object: "a value that the policy protects",
  tool: "the kind of call",
  wrapper: "the wrapper",
  model: "a model",
};

export function TaintList({ eventId, none = "No label has reached this event." }: { eventId: string; none?: string }) {
  const timeline = useInspector((state) => state.timeline);
  const analysisError = useInspector((state) => state.analysisError);
  if (analysisError) return <p className="text-danger text-xs">Taints could not be derived. {analysisError}</p>;
  if (!timeline.nodes.has(eventId)) return <p className="text-muted text-xs">Following the taints…</p>;
  const taints = taintOrigins(timeline, eventId);
  if (taints.length === 0) return <p className="text-muted text-xs">{none}</p>;
  return (
    <ul aria-label="Taints" className="flex flex-col gap-1">
      {taints.map(({ label, origin }) => (
        <li key={label} className="flex flex-wrap items-center gap-x-1.5 text-muted text-xs">
          <TaintBadge label={label} />
          {origin?.event === eventId && <span>here, by {FOUND_BY[origin.by]}</span>}
          {origin && origin.event !== eventId && (
            <span>
              from the <EventLink id={origin.event} />
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Taints({ eventId }: { eventId: string }) {
  return (
    <Section title="Taints at this step">
      <TaintList eventId={eventId} />
    </Section>
  );
}
