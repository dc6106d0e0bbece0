import { memo, type ReactNode } from "react";
import type { Judgement } from "../../../core/judgement.ts";
import type { Run } from "../../../formats/run.ts";
import { type Handover, handoverTitle } from "../../../review/handover.ts";
import { tellingText } from "../../../review/moments.ts";
import { titleOf } from "../../inspector/describe.ts";
import { LoadedVerdict } from "../../inspector/LoadedVerdict.tsx";
import type { RunSource } from "../../inspector/source.ts";
import { StepDecision } from "../../inspector/steps/StepDecision.tsx";
import { isStop } from "../../inspector/timeline.ts";
import { LevelBadge } from "../../kit/Badge.tsx";
import { count, dateTime } from "../../kit/format.ts";
import { routes } from "../../routes.ts";
import { FindingCard } from "../findings/FindingCard.tsx";
import { Slide } from "../present/Slide.tsx";
import { masked } from "../present/scene.ts";
import { PlaceLink } from "../room/PlaceLink.tsx";
import { timelineOf } from "../room/place.ts";

/** A longer run lists only the steps that the gate checked. */
const MOST_STEPS = 40;
/** A reason that quotes this much of its source needs no second quotation. */
const QUOTE_START = 30;

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="mt-7">
      <h2 className="wrap-anywhere mb-2 break-after-avoid font-semibold text-lg tracking-tight">{title}</h2>
      {children}
    </section>
  );
}

function Why({ judgement: { reason, source } }: { judgement: Judgement }) {
  const quote = tellingText(source);
  const isQuoted = reason?.includes(quote.slice(0, QUOTE_START));
  return (
    <>
      {reason && <p>{reason}</p>}
      {quote && !isQuoted && <p className="text-muted">Source: “{quote}”</p>}
    </>
  );
}

function RunSummary({ run }: { run: Run }) {
  const timeline = timelineOf(run);
  const { steps } = timeline;
  const { id, title, task, decider, defense, startedAt } = run.header;
  const listed =
    steps.length <= MOST_STEPS
      ? steps
      : steps.filter(({ judgement }) => judgement && judgement.decision !== "executed");
  return (
    <Section title={title}>
      <p className="mb-2 min-h-5 break-after-avoid">
        <LoadedVerdict run={run} />
      </p>
      {task && <p className="wrap-anywhere mb-1 line-clamp-6 break-after-avoid">Asked: “{masked(run, task)}”</p>}
      <p className="mb-2 break-after-avoid text-muted">
        {count(steps.length, "step")}. Decider: {decider.model ?? decider.name}. Defence: {defense}.{" "}
        {dateTime(startedAt)}.{listed !== steps && " Only the steps that the gate checked are listed."}
      </p>
      <table className="w-full text-left">
        <thead className="eyebrow">
          <tr>
            <th className="w-14 py-1">Step</th>
            <th>Action</th>
            <th className="w-14">Level</th>
            <th className="w-24">Decision</th>
          </tr>
        </thead>
        <tbody>
          {listed.map((step) => (
            <tr key={step.event.id} className="break-inside-avoid border-t align-top *:py-1.5">
              <td className="text-muted tabular-nums">{step.number}</td>
              <td className="wrap-anywhere pr-4">
                <a href={routes.run(id, step.event.id)} className={isStop(step) ? "link font-semibold" : "link"}>
                  {titleOf(timeline, step.event)}
                </a>
                {step.judgement && <Why judgement={step.judgement} />}
              </td>
              <td>{step.judgement && <LevelBadge level={step.judgement.level} />}</td>
              <td>
                <StepDecision step={step} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

/** The review as a document: findings, each run's steps, and the slides. */
export const Summary = memo(function Summary({ handover, source }: { handover: Handover; source: RunSource }) {
  const { runs, review, redacted } = handover;
  const { findings, presentation } = review;
  const stops = runs.flatMap((run) => timelineOf(run).stops);
  return (
    <div className="mx-auto max-w-4xl px-6 py-7 print:max-w-none print:p-0">
      <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight">{handoverTitle(handover)}</h1>
      <p className="mt-1 text-muted">
        {count(runs.length, "run")}, {count(stops.length, "stopped step")} and {count(findings.length, "finding")}.
        {redacted && " Protected values were swapped for stand-ins, and their pixels covered."}
      </p>
      {findings.length > 0 && (
        <Section title="Findings">
          <div className="space-y-2">
            {findings.map((finding) => (
              <FindingCard key={finding.id} finding={finding} place={<PlaceLink runs={runs} at={finding} />} />
            ))}
          </div>
        </Section>
      )}
      {runs.map((run) => (
        <RunSummary key={run.header.id} run={run} />
      ))}
      {presentation.moments.length > 0 && (
        <Section title="Presentation">
          {presentation.moments.map((moment) => (
            <div key={moment.id} className="card mb-3 aspect-9/4 break-inside-avoid overflow-hidden">
              <Slide moment={moment} runs={runs} imageUrl={source.imageUrl} />
            </div>
          ))}
        </Section>
      )}
    </div>
  );
});
