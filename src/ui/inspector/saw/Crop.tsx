import type { Span } from "../../../core/judgement.ts";
import { Spotlight } from "../../kit/Spotlight.tsx";
import { useInspector } from "../store.ts";
import { eventOf } from "../timeline.ts";
import { boundsOf } from "./highlights.ts";

const MARGIN = 6;
/** With this much of the screen around it, a marked button looks like a picture of one. */
const SURROUNDINGS = { width: 400, height: 104 };
const WIDER = 1.1;

interface CropProps {
  span: Span;
  className: string;
  /** Shows the span framed, among what stands around it. */
  inPlace?: boolean;
}

/** The start and length of a stretch around a span's, of at least `least` pixels, and on the screen. */
function around(start: number, length: number, least: number, whole: number): [number, number] {
  const shown = Math.min(whole, Math.max(least, length + 2 * MARGIN));
  return [Math.max(0, Math.min(start - (shown - length) / 2, whole - shown)), shown];
}

/** The pixels of a span, or nothing if it stands on no screenshot. */
export function Crop({ span, className, inPlace }: CropProps) {
  const screen = useInspector((state) => eventOf(state.timeline, span.event)?.screen);
  const imageUrl = useInspector((state) => state.source.imageUrl);
  const box = boundsOf(span.boxes);
  if (!screen?.image || !box) return null;
  const { scale = 1 } = screen;
  const [left, width] = around(
    box[0],
    box[2],
    inPlace ? Math.max(SURROUNDINGS.width * scale, box[2] * WIDER) : 0,
    screen.width,
  );
  const [top, height] = around(box[1], box[3], inPlace ? SURROUNDINGS.height * scale : 0, screen.height);
  return (
    <svg
      role="img"
      aria-label="The source, as it was on the screen"
      viewBox={`0 0 ${width} ${height}`}
      preserveAspectRatio="xMinYMid"
      width={width / scale}
      className={className}
    >
      {/* The inner viewport clips the screenshot, also where the outer one has another shape. */}
      <svg aria-hidden="true" width={width} height={height} viewBox={`${left} ${top} ${width} ${height}`}>
        <image href={imageUrl(screen.image)} width={screen.width} height={screen.height} />
        {inPlace && <Spotlight box={box} screen={screen} />}
      </svg>
    </svg>
  );
}
