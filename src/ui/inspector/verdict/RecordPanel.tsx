import type { SluiceEvent } from "../../../core/log/events.ts";
import type { DecisionRecord } from "../../../formats/run.ts";
import { count } from "../../kit/format.ts";
import { useInspector } from "../store.ts";
import { EventLink } from "./EventLink.tsx";
import { Collapsible, Facts, Section, Verbatim } from "./Section.tsx";

const asJson = (value: unknown) => JSON.stringify(value, null, 2);

/** The selected event as the log holds it. */
export function RecordPanel({ event, recorded }: { event: SluiceEvent; recorded?: DecisionRecord }) {
  const policy = useInspector((state) => state.timeline.run.policy);
  const { screen, parents = [] } = event;
  const shown = screen ? { ...event, screen: { ...screen, lines: count(screen.lines.length, "line") } } : event;
  const links = [...new Set(parents)].map((id) => (
    <span key={id} className="mr-2">
      <EventLink id={id}>{id}</EventLink>
    </span>
  ));
  return (
    <Section title="In the log">
      <Facts
        rows={{
          Event: event.id,
          Parents: links.length > 0 ? links : undefined,
          "Decided by": recorded && `verifier ${recorded.verifier}`,
          "Policy hash": recorded?.policyHash,
        }}
      />
      <Collapsible summary="Event" open>
        <Verbatim>{asJson(shown)}</Verbatim>
      </Collapsible>
      {recorded && (
        <Collapsible summary="Decision">
          <Verbatim>{asJson(recorded.judgement)}</Verbatim>
        </Collapsible>
      )}
      <Collapsible summary="The run's latest policy">
        <Verbatim>{asJson(policy)}</Verbatim>
      </Collapsible>
    </Section>
  );
}
