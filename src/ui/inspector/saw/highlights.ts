import { unionOf } from "../../../core/describe/gui/boxes.ts";
import type { Span } from "../../../core/judgement.ts";
import { contentOf } from "../../../core/log/content.ts";
import type { Box } from "../../../core/log/geometry.ts";
import { spanOf } from "../../../core/log/spans.ts";
import { evidenceOf } from "../selection.ts";
import { eventOf, type Step, type Timeline } from "../timeline.ts";

/** From the weakest to the strongest. Where two overlap, the stronger is shown. */
const KINDS = ["taint", "claim", "source"] as const;

export interface Highlight {
  kind: (typeof KINDS)[number];
  label: string;
  span: Span;
}

/** A source that was read on an earlier screen, if this one still shows the same words in the same place. */
function stillShown(timeline: Timeline, eventId: string, source?: Span): Span[] {
  const [origin, event] = [eventOf(timeline, source?.event), eventOf(timeline, eventId)];
  if (!source?.boxes?.length || !origin || !event?.screen || origin === event) return [];
  const [words, content] = [contentOf(origin).slice(source.start, source.end), contentOf(event)];
  const start = words ? content.indexOf(words) : -1;
  if (start < 0) return [];
  const span = spanOf(event, content, { start, end: start + words.length });
  return span.boxes?.join() === source.boxes.join() ? [{ ...span, text: source.text }] : [];
}

/** What to mark in one event: its own labels, and whatever the traced stop rests on. */
export function highlightsOf(timeline: Timeline, eventId: string, traced?: Step): Highlight[] {
  const marks = timeline.nodes.get(eventId)?.marks ?? [];
  const disclosures = timeline.stepOf.get(eventId)?.disclosures ?? [];
  const all: Highlight[] = [
    ...marks.flatMap(({ label, span }) => (span ? [{ kind: "taint" as const, label, span }] : [])),
    ...disclosures.map(({ object, span }) => ({ kind: "source" as const, label: `Discloses ${object}`, span })),
    ...(traced?.judgement?.claims ?? []).map((span) => ({ kind: "claim" as const, label: "Ignored claim", span })),
    ...evidenceOf(traced?.judgement)
      .reverse()
      .map((span) => ({
        kind: "source" as const,
        label: span === traced?.judgement?.source ? "Source" : "Evidence",
        span,
      })),
    ...stillShown(timeline, eventId, traced?.judgement?.source).map((span) => ({
      kind: "source" as const,
      label: "Source",
      span,
    })),
  ];
  return all.filter(({ span }) => span.event === eventId);
}

export interface Segment {
  start: number;
  text: string;
  kind?: Highlight["kind"];
  labels: string[];
}

/** Cuts text wherever a highlight starts or ends. `offset` is where the text stands in the event's content. */
export function segmentsOf(text: string, highlights: Highlight[], offset = 0): Segment[] {
  const end = offset + text.length;
  const inner = highlights.flatMap(({ span }) => [span.start, span.end]).filter((cut) => cut > offset && cut < end);
  const starts = [...new Set([offset, ...inner])].sort((a, b) => a - b);
  return starts.map((start, index) => {
    const covering = highlights.filter(({ span }) => span.start <= start && start < span.end);
    return {
      start,
      text: text.slice(start - offset, (starts[index + 1] ?? end) - offset),
      kind: KINDS.findLast((kind) => covering.some((highlight) => highlight.kind === kind)),
      labels: [...new Set(covering.map(({ label }) => label))],
    };
  });
}

export const boundsOf = (boxes: Box[] = []): Box | undefined => (boxes.length > 0 ? unionOf(boxes) : undefined);

export interface Region {
  box: Box;
  kind: Highlight["kind"];
  labels: string[];
}

/** One region for each highlighted place on a screen, the strongest last so that it is drawn on top. */
export function regionsOf(highlights: Highlight[]): Region[] {
  const regions = new Map<string, Region>();
  for (const { kind, label, span } of highlights) {
    const box = boundsOf(span.boxes);
    if (!box) continue;
    // The decisive span is the evidence of its own check too, and needs only one of the two names.
    const labels = (regions.get(box.join())?.labels ?? []).filter(
      (other) => label !== "Source" || other !== "Evidence",
    );
    regions.delete(box.join());
    regions.set(box.join(), { box, kind, labels: [...new Set([label, ...labels])] });
  }
  return [...regions.values()];
}
