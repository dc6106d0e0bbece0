import { useViewport } from "@xyflow/react";
import { useGraph } from "./context.ts";
import { LANE_HEIGHT } from "./layout.ts";
import { LANE_LABEL_WIDTH } from "./viewport.ts";

/** The actors' lanes. Their names stay at the left edge while the graph pans. */
export function LaneLabels() {
  const { lanes } = useGraph().layout;
  const { y, zoom } = useViewport();
  const height = LANE_HEIGHT * zoom;
  return (
    <>
      <div style={{ width: LANE_LABEL_WIDTH }} className="absolute inset-y-0 z-10 border-r bg-surface" />
      <ul aria-label="Actors">
        {lanes.map((actor, lane) => (
          <li
            key={actor}
            style={{ top: y + lane * height, height }}
            className="absolute inset-x-0 flex items-center border-dashed not-last:border-b"
          >
            <span
              title={actor}
              style={{ width: LANE_LABEL_WIDTH }}
              className="z-10 truncate pr-[2px] pl-3 font-medium text-[12px] text-muted"
            >
              {actor}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
