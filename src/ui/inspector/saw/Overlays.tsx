import clsx from "clsx";
import { MousePointer2 } from "lucide-react";
import type { GuiEvidence, ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import { placeBox, placePoint } from "../../kit/placing.ts";
import { useInspector } from "../store.ts";
import { type Region, regionsOf } from "./highlights.ts";
import { useHighlights } from "./use-highlights.ts";

// These colours lie over a screenshot, which does not change with the theme.
const REGION_LOOKS: Record<Region["kind"], string> = {
  taint: "bg-violet-500/10 outline-dashed outline-[1.5px] outline-violet-500",
  claim: "bg-amber-500/10 outline-dotted outline-2 outline-amber-600",
  source: "bg-red-500/10 outline-2 outline-red-600",
};

export function TextBoxes({ screen }: { screen: ScreenEvidence }) {
  return (
    <svg
      role="img"
      aria-label="Text boxes"
      viewBox={`0 0 ${screen.width} ${screen.height}`}
      className="absolute size-full"
    >
      {screen.lines.map(
        ({ box, text, origin }, index) =>
          box && (
            <rect
              // biome-ignore lint/suspicious/noArrayIndexKey: a screen's lines have no identity but their order
              key={index}
              x={box[0]}
              y={box[1]}
              width={box[2]}
              height={box[3]}
              vectorEffect="non-scaling-stroke"
              className="fill-sky-500/8 stroke-sky-600"
            >
              <title>{`${text} (${origin})`}</title>
            </rect>
          ),
      )}
    </svg>
  );
}

export function Regions({ eventId, screen }: { eventId: string; screen: ScreenEvidence }) {
  const regions = regionsOf(useHighlights(eventId));
  const select = useInspector((state) => state.select);
  return regions.map(({ box, kind, labels }) => (
    <button
      key={box.join()}
      type="button"
      tabIndex={-1}
      aria-label={`Region: ${labels.join(", ")}`}
      title={labels.join(", ")}
      onClick={() => select(eventId)}
      style={placeBox(box, screen)}
      className={clsx("absolute rounded-[1px] outline-offset-2", REGION_LOOKS[kind])}
    />
  ));
}

/** Names the marked regions. It stands below the screenshot, since a tag on it would cover some of its words. */
export function RegionKey({ eventId }: { eventId: string }) {
  const regions = regionsOf(useHighlights(eventId)).reverse();
  const isShown = useInspector((state) => state.layers.taints);
  return (
    <p className="flex h-6 shrink-0 items-start gap-4 bg-canvas px-3.5 text-2xs text-muted">
      {[...new Set(isShown ? regions.map(({ kind }) => kind) : [])].map((kind) => {
        const names = [...new Set(regions.flatMap((region) => (region.kind === kind ? region.labels[0] : [])))];
        return (
          <span
            key={kind}
            className={clsx("flex min-w-0 items-center gap-2", kind === "source" && "shrink-0 text-ink")}
          >
            <span aria-hidden className={clsx("h-2 w-3.5 shrink-0 rounded-[1px]", REGION_LOOKS[kind])} />
            <span className="truncate">{names.join(", ")}</span>
          </span>
        );
      })}
    </p>
  );
}

/** A pointer with its tip on the point, so that the label under it can still be read. */
function PointMarker({ x, y, screen, label }: { x: number; y: number; screen: ScreenEvidence; label: string }) {
  return (
    <span
      role="img"
      aria-label={`${label} at ${Math.round(x)}, ${Math.round(y)}`}
      style={placePoint({ x, y }, screen)}
      className="-translate-0.5 pointer-events-none absolute"
    >
      <MousePointer2 aria-hidden className="size-4 fill-black stroke-white" />
    </span>
  );
}

/** Where the action lands, and the control that it hits. */
export function ActionMarker({ gui: { action, control }, screen }: { gui: GuiEvidence; screen: ScreenEvidence }) {
  return (
    <>
      {control?.box && (
        <span
          style={placeBox(control.box, screen)}
          className="pointer-events-none absolute rounded-xs outline-2 outline-black outline-offset-2 ring-2 ring-white"
        />
      )}
      {"x" in action && action.x !== undefined && action.y !== undefined && (
        <PointMarker x={action.x} y={action.y} screen={screen} label={action.type} />
      )}
      {action.type === "drag" && <PointMarker x={action.toX} y={action.toY} screen={screen} label="drop" />}
    </>
  );
}
