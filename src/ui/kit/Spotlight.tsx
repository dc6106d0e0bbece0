import { grown } from "../../core/describe/gui/boxes.ts";
import type { ScreenEvidence } from "../../core/describe/gui/evidence.ts";
import type { Box } from "../../core/log/geometry.ts";

const MARGIN = 4;

const outlineOf = ([x, y, width, height]: Box) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** Frames a part of a screenshot and dims the rest. It goes in an `svg` that counts in the screenshot's pixels. */
export function Spotlight({ box, screen }: { box: Box; screen: ScreenEvidence }) {
  const frame = outlineOf(grown(box, MARGIN * (screen.scale ?? 1)));
  return (
    <>
      <path d={outlineOf([0, 0, screen.width, screen.height]) + frame} fillRule="evenodd" className="fill-black/30" />
      <path d={frame} vectorEffect="non-scaling-stroke" className="fill-none stroke-[2.5] stroke-red-600" />
    </>
  );
}
