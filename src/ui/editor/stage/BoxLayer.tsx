import clsx from "clsx";
import type { ReactNode } from "react";
import type { Box } from "../../../core/log/geometry.ts";
import { placeBox } from "../../kit/placing.ts";
import type { Handle } from "../model/boxes.ts";
import { useKeptInView } from "../use-kept-in-view.ts";
import { HELP_ID } from "./surface.ts";
import { type BoxEditing, HANDLES, useBoxGestures } from "./use-box-gestures.ts";

interface BoxLayerProps extends BoxEditing {
  label: string;
  boxes: { box: Box; container?: boolean; name: string; look: string; tag?: string }[];
  /** Drawn beneath the boxes. */
  children?: ReactNode;
}

function cursorOf([x, y]: Handle): string {
  if (x === 0) return "ns-resize";
  if (y === 0) return "ew-resize";
  return x === y ? "nwse-resize" : "nesw-resize";
}

/** Its colours are fixed, since a screenshot is light or dark whatever the workbench's theme. */
function Selection() {
  return HANDLES.map((handle, index) => (
    <span
      key={String(handle)}
      data-handle={index}
      className="absolute size-2 -translate-1/2 rounded-xs border border-blue-700 bg-white before:absolute before:-inset-0.5"
      style={{ left: `${50 + 50 * handle[0]}%`, top: `${50 + 50 * handle[1]}%`, cursor: cursorOf(handle) }}
    />
  ));
}

export function BoxLayer({ label, children, ...editing }: BoxLayerProps) {
  const { boxes, selected, size } = editing;
  const { band, dragging, handlers } = useBoxGestures(editing);
  const current = selected === undefined ? undefined : boxes[selected];
  const selection = useKeptInView<HTMLDivElement>(dragging ? undefined : String(current?.box));
  return (
    <div
      role="application"
      aria-label={label}
      aria-describedby={HELP_ID}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the layer is a drawing surface that is worked by keyboard
      tabIndex={0}
      {...handlers}
      className="absolute inset-0 cursor-crosshair touch-none"
    >
      {children}
      {boxes.map(({ box, look, tag, container }, index) => (
        <div
          // biome-ignore lint/suspicious/noArrayIndexKey: a box has no identity but its place
          key={index}
          className={clsx("group absolute rounded-xs border", look, !container && "cursor-move")}
          style={placeBox(box, size)}
        >
          {tag && (
            <span
              className={clsx(
                "pointer-events-none absolute bottom-full left-0 z-10 mb-1 max-w-56 truncate rounded-sm bg-zinc-800 px-1 text-[10px] text-white leading-3.5",
                index !== selected && "hidden group-hover:block",
              )}
            >
              {tag}
            </span>
          )}
        </div>
      ))}
      {current && (
        <div
          ref={selection}
          className="absolute cursor-move outline-2 outline-blue-600"
          style={placeBox(current.box, size)}
        >
          <Selection />
        </div>
      )}
      {band && <div className="absolute border border-blue-600 bg-blue-500/15" style={placeBox(band, size)} />}
      <p role="status" className="sr-only">
        {current &&
          !dragging &&
          `${current.name}, at ${current.box[0]}, ${current.box[1]}, ${current.box[2]} by ${current.box[3]}`}
      </p>
    </div>
  );
}
