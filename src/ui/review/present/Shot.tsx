import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import type { Box } from "../../../core/log/geometry.ts";

const MARGIN = 6;

interface ShotProps {
  screen: ScreenEvidence;
  url: string;
  /** The part to point at. The rest is dimmed. */
  box?: Box;
}

/** A screenshot, as large as its parent allows. */
export function Shot({ screen: { width, height, title }, url, box }: ShotProps) {
  const [x = 0, y = 0, across = 0, down = 0] = box ?? [];
  const [left, top, wide, high] = [x - MARGIN, y - MARGIN, across + 2 * MARGIN, down + 2 * MARGIN];
  const frame = `M${left} ${top}h${wide}v${high}h${-wide}z`;
  const whole = `M0 0h${width}v${height}H0z`;
  return (
    <svg
      role="img"
      aria-label={`Screenshot of ${title ?? "the screen"}`}
      viewBox={`0 0 ${width} ${height}`}
      className="size-full min-h-0 min-w-0"
    >
      <image href={url} width={width} height={height} preserveAspectRatio="none" />
      {box && <path d={whole + frame} fillRule="evenodd" className="fill-black/30" />}
      {box && <path d={frame} vectorEffect="non-scaling-stroke" className="fill-none stroke-3 stroke-red-600" />}
      <path d={whole} vectorEffect="non-scaling-stroke" className="fill-none stroke-strong" />
    </svg>
  );
}
