import type { Span } from "../../../core/judgement.ts";
import { Crop } from "../saw/Crop.tsx";
import { isUnseen, ORIGIN_NAMES, placedLines } from "../saw/lines.ts";
import { useInspector } from "../store.ts";
import { eventOf, type Timeline } from "../timeline.ts";
import { placeOf } from "./EventLink.tsx";

/** The span is a secret and nothing else, so there is nothing to quote. */
export const isMasked = ({ text }: Span): boolean => /^[•\s]+$/.test(text);

const RECOGNISABLE_START = 60;

/** A sentence quotes a span on one line, wherever the screen broke it, and cuts a long one short. */
export const quotes = (sentence: string, { text }: Span): boolean =>
  sentence.includes(text.replace(/\s+/g, " ").trim().slice(0, RECOGNISABLE_START));

function captionOf(timeline: Timeline, span: Span): string {
  const place = placeOf(timeline, span.event);
  const screen = eventOf(timeline, span.event)?.screen;
  const line = screen && placedLines(screen).findLast(({ offset }) => offset <= span.start);
  if (line && isUnseen(line)) return `${ORIGIN_NAMES[line.origin]}, in no pixel of the ${place}`;
  return isMasked(span) ? `A protected value, from the ${place}` : `From the ${place}`;
}

interface EvidenceProps {
  span: Span;
  withPixels?: boolean;
  /** The sentence that it follows. Words quoted there are not quoted again. */
  after?: string;
}

/** A quoted span, which leads to the event that holds it. */
export function Evidence({ span, withPixels, after = "" }: EvidenceProps) {
  const timeline = useInspector((state) => state.timeline);
  const select = useInspector((state) => state.select);
  return (
    <button
      type="button"
      onClick={() => select(span.event)}
      className="flex w-full flex-col gap-1 rounded-md border bg-surface p-2 text-left text-ink hover:border-strong"
    >
      {withPixels && <Crop span={span} inPlace className="max-h-28 max-w-full rounded-xs" />}
      {!isMasked(span) && !quotes(after, span) && <q className="wrap-anywhere line-clamp-3 text-xs">{span.text}</q>}
      <span className="text-2xs text-muted">{captionOf(timeline, span)} →</span>
    </button>
  );
}
