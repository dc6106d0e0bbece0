import { ArrowLeftRight, CircleDashed, ExternalLink } from "lucide-react";
import type { Run } from "../../../formats/run.ts";
import { seenOnlyBy } from "../../../review/compare/align.ts";
import { DeciderBadge } from "../../inspector/header/DeciderBadge.tsx";
import { InspectorProvider } from "../../inspector/InspectorProvider.tsx";
import { LoadedVerdict } from "../../inspector/LoadedVerdict.tsx";
import { SawPane } from "../../inspector/saw/SawPane.tsx";
import type { RunSource } from "../../inspector/source.ts";
import { useInspector } from "../../inspector/store.ts";
import { DecisionCard } from "../../inspector/verdict/DecisionCard.tsx";
import { Proposal } from "../../inspector/verdict/Proposal.tsx";
import { Section } from "../../inspector/verdict/Section.tsx";
import { Badge } from "../../kit/Badge.tsx";
import { IconButton, LinkButton } from "../../kit/Button.tsx";
import { ScrollArea } from "../../kit/ScrollArea.tsx";
import { EmptyState } from "../../kit/States.tsx";
import { routes } from "../../routes.ts";
import type { ComparedStep } from "./rows.ts";

const LISTED_LINES = 8;

interface SideProps {
  name: string;
  run: Run;
  source: RunSource;
  own?: ComparedStep;
  other?: ComparedStep;
  onReplace(): void;
}

function Details({ name, own, other }: Pick<SideProps, "name" | "other"> & { own: ComparedStep }) {
  const step = useInspector((state) => state.timeline.stepOf.get(own.step.event.id)) ?? own.step;
  const onlyHere = other ? seenOnlyBy(own, other) : [];
  return (
    <ScrollArea label={`Step ${step.number} of run ${name}`} className="flex-1 border-t">
      <Proposal event={step.event} judgement={step.judgement} />
      {step.judgement && step.judgement.decision !== "executed" && (
        <div className="border-b p-3">
          <DecisionCard step={step} judgement={step.judgement} />
        </div>
      )}
      {onlyHere.length > 0 && (
        <Section title={`Seen only in ${name}`}>
          <ul className="wrap-anywhere flex flex-col gap-1 text-xs">
            {onlyHere.slice(0, LISTED_LINES).map((line) => (
              <li key={line} className="line-clamp-3 rounded-sm bg-info-soft px-1.5 py-0.5">
                {line}
              </li>
            ))}
            {onlyHere.length > LISTED_LINES && (
              <li className="text-muted">And {onlyHere.length - LISTED_LINES} more</li>
            )}
          </ul>
        </Section>
      )}
    </ScrollArea>
  );
}

/** One run's half of a comparison. */
export function Side({ name, run, source, own, other, onReplace }: SideProps) {
  const { header } = run;
  const eventId = own?.step.event.id;
  return (
    <section aria-label={`Run ${name}`} className="flex min-h-0 min-w-0 flex-col border-l">
      <div className="flex shrink-0 flex-col gap-1 border-b px-3 py-2">
        <div className="flex items-center gap-1.5">
          <Badge className="font-semibold text-ink!">{name}</Badge>
          <h2 className="flex-1 truncate font-semibold" title={header.title}>
            {header.title}
          </h2>
          <IconButton size="sm" icon={ArrowLeftRight} label={`Choose another run as ${name}`} onClick={onReplace} />
          <LinkButton
            size="sm"
            variant="ghost"
            icon={ExternalLink}
            href={routes.run(header.id, eventId)}
            aria-label={`Open run ${name} in the inspector`}
            title="Open in the inspector"
          />
        </div>
        <div className="flex items-center gap-2">
          <p className="flex-1 truncate text-muted text-xs" title={header.task}>
            {header.task}
          </p>
          <DeciderBadge decider={header.decider} bundled={header.bundled} />
        </div>
        <div className="flex flex-wrap gap-1">
          <LoadedVerdict run={run} live={source.live} />
          {header.defense !== "full" && <Badge tone="warn">Defence: {header.defense}</Badge>}
        </div>
      </div>
      <InspectorProvider run={run} source={source} eventId={eventId}>
        {own ? (
          <>
            <div className="h-[46%] shrink-0">
              <SawPane />
            </div>
            <Details name={name} own={own} other={other} />
          </>
        ) : (
          <EmptyState icon={CircleDashed} title="No such step">
            This run has nothing here. Go on to the next step.
          </EmptyState>
        )}
      </InspectorProvider>
    </section>
  );
}
