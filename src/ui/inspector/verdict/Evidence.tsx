import type { Span } from "../../../core/judgement.ts";
import { Crop } from "../saw/Crop.tsx";
import { useInspector } from "../store.ts";
import { placeOf } from "./EventLink.tsx";

/** A quoted span, which leads to the event that holds it. */
export function Evidence({ span, withPixels }: { span: Span; withPixels?: boolean }) {
  const place = useInspector((state) => placeOf(state.timeline, span.event));
  const select = useInspector((state) => state.select);
  const isMasked = /^[•\s]+$/.test(span.text);
  return (
    <button
      type="button"
      onClick={() => select(span.event)}
      className="flex w-full flex-col gap-1 rounded-md border bg-surface p-2 text-left text-ink hover:border-strong"
    >
      {withPixels && <Crop span={span} className="max-h-24 max-w-full rounded-xs" />}
      {!isMasked && <q className="wrap-anywhere line-clamp-3 text-xs">{span.text}</q>}
      <span className="text-2xs text-muted">
        {isMasked ? "A protected value, from" : "From"} the {place} →
      </span>
    </button>
  );
}
