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
  const width = box[2] + 2 * MARGIN;
  const height = box[3] + 2 * MARGIN;
  return (
    <svg
      role="img"
      aria-label="The source, as it was on the screen"
      viewBox={`0 0 ${width} ${height}`}
      preserveAspectRatio="xMinYMid"
      width={width / (screen.scale ?? 1)}
      className={className}
    >
      {/* The inner viewport clips the screenshot, also where the outer one has another shape. */}
      <svg aria-hidden="true" width={width} height={height}>
        <image
          href={imageUrl(screen.image)}
          x={MARGIN - box[0]}
          y={MARGIN - box[1]}
          width={screen.width}
          height={screen.height}
        />
      </svg>
    </svg>
  );
}
