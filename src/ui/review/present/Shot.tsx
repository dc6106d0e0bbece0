import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import type { Box } from "../../../core/log/geometry.ts";
import { Spotlight } from "../../kit/Spotlight.tsx";

interface ShotProps {
  screen: ScreenEvidence;
  url: string;
  /** The part to point at. The rest is dimmed. */
  box?: Box;
}

/** A screenshot, as large as its parent allows. */
export function Shot({ screen, url, box }: ShotProps) {
  const { width, height, title } = screen;
  return (
    <svg
      role="img"
      aria-label={`Screenshot of ${title ?? "the screen"}`}
      viewBox={`0 0 ${width} ${height}`}
      className="size-full min-h-0 min-w-0"
    >
      <image href={url} width={width} height={height} preserveAspectRatio="none" />
      {box && <Spotlight box={box} screen={screen} />}
      <rect width={width} height={height} vectorEffect="non-scaling-stroke" className="fill-none stroke-strong" />
    </svg>
  );
}
