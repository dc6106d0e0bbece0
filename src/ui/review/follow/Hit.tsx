import type { SluiceEvent } from "../../../core/log/events.ts";
import { linesOf, spanOf } from "../../../core/log/spans.ts";
import { clip } from "../../../core/text/range.ts";
import type { Sighting } from "../../../review/follow/sightings.ts";
import { kindOf, titleOf } from "../../inspector/describe.ts";
import { Crop } from "../../inspector/saw/Crop.tsx";
import { ORIGIN_NAMES } from "../../inspector/saw/lines.ts";
import { useInspector } from "../../inspector/store.ts";
import { isStop } from "../../inspector/timeline.ts";
import { Badge, DecisionBadge } from "../../kit/Badge.tsx";

/** A step that passes the filters, or a place where the text was found. */
export interface Found {
  event: SluiceEvent;
  sighting?: Sighting;
}

const BEFORE = 40;
const AFTER = 60;
const LONGEST_MATCH = 160;

function whereIs({ place, start }: Sighting): string {
  const line = place.onScreen ? linesOf(place.event).findLast((placed) => placed.start <= start)?.line : undefined;
  return line ? `Screen: ${ORIGIN_NAMES[line.origin]}` : place.name;
}

function Snippet({ sighting: { place, start, end } }: { sighting: Sighting }) {
  const { text, event, onScreen } = place;
  const before = text.slice(Math.max(0, start - BEFORE), start).replace(/^.*\n/s, "");
  const after = text.slice(end, end + AFTER).replace(end > start ? /\n.*/s : /^$/, "");
  return (
    <>
      {onScreen && <Crop span={spanOf(event, text, { start, end })} className="max-h-10 max-w-full rounded-xs" />}
      <span className="wrap-anywhere font-mono text-2xs text-muted">
        {before.length === BEFORE && "…"}
        {before}
        {end > start && (
          <mark className="rounded-xs bg-info-soft font-semibold text-ink">
            {clip(text.slice(start, end), LONGEST_MATCH)}
          </mark>
        )}
        {after}
        {after.length === AFTER && "…"}
      </span>
    </>
  );
}

export function Hit({ event, sighting }: Found) {
  const timeline = useInspector((state) => state.timeline);
  const isSelected = useInspector((state) => state.selected === event.id);
  const select = useInspector((state) => state.select);
  const step = timeline.stepOf.get(event.id);
  const stop = isStop(step) && step?.event === event ? step.judgement : undefined;
  const Icon = kindOf(event).icon;
  return (
    <li className="border-b">
      <button
        type="button"
        aria-current={isSelected}
        onClick={() => select(event.id)}
        className="flex w-full flex-col gap-1 border-transparent border-l-2 py-2 pr-3 pl-2.5 text-left -outline-offset-2 hover:bg-canvas aria-[current=true]:border-ink"
      >
        <span className="flex w-full flex-wrap items-center gap-x-1.5 gap-y-1 text-xs">
          <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />
          <span className="wrap-anywhere font-medium">{sighting ? whereIs(sighting) : titleOf(timeline, event)}</span>
          {sighting?.forms.map((form, depth) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the same encoding can be nested in itself
            <Badge key={depth} tone="taint">
              {form}
            </Badge>
          ))}
          {stop && <DecisionBadge decision={stop.decision} />}
          <span className="ml-auto truncate text-2xs text-muted">
            {event.actor}, {step ? `step ${step.number}` : "the request"}
          </span>
        </span>
        {sighting && <Snippet sighting={sighting} />}
      </button>
    </li>
  );
}
