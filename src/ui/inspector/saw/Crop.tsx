import type { Span } from "../../../core/judgement.ts";
import { useInspector } from "../store.ts";
import { eventOf } from "../timeline.ts";
import { boundsOf } from "./highlights.ts";

const MARGIN = 6;

/** The pixels of a span, or nothing if it stands on no screenshot. */
export function Crop({ span, className }: { span: Span; className: string }) {
  const screen = useInspector((state) => eventOf(state.timeline, span.event)?.screen);
  const imageUrl = useInspector((state) => state.source.imageUrl);
  const box = boundsOf(span.boxes);
  if (!screen?.image || !box) return null;
  const [x, y, width, height] = box;
  return (
    <svg
      role="img"
      aria-label="The source, as it was on the screen"
      viewBox={`${x - MARGIN} ${y - MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`}
      width={(width + 2 * MARGIN) / (screen.scale ?? 1)}
      className={className}
    >
      <image href={imageUrl(screen.image)} width={screen.width} height={screen.height} />
    </svg>
  );
}
