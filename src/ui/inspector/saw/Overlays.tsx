import clsx from "clsx";
import type { GuiEvidence, ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import { placeBox, placePoint } from "../../kit/placing.ts";
import { useInspector } from "../store.ts";
import { type Region, regionsOf } from "./highlights.ts";
import { useHighlights } from "./use-highlights.ts";

// These colours lie over a screenshot, which does not change with the theme.
const REGION_LOOKS: Record<Region["kind"], { frame: string; tag: string }> = {
  taint: { frame: "bg-violet-500/10 outline-dashed outline-[1.5px] outline-violet-600", tag: "bg-violet-700" },
  claim: { frame: "bg-amber-500/10 outline-dotted outline-2 outline-amber-600", tag: "bg-amber-800" },
  source: { frame: "bg-red-500/10 outline-2 outline-red-600", tag: "bg-red-700" },
};

/** More tags than this would hide the screenshot; the rest show theirs on hover. */
const TAGGED_REGIONS = 4;
const LABELS_ON_A_TAG = 2;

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

/** Regions with the same labels share one tag, since a tag would cover the region in the row above it. */
const isTopmost = (region: Region, regions: Region[]): boolean =>
  !regions.some(({ labels, box }) => labels.join() === region.labels.join() && box[1] < region.box[1]);

export function Regions({ eventId, screen }: { eventId: string; screen: ScreenEvidence }) {
  const regions = regionsOf(useHighlights(eventId));
  const select = useInspector((state) => state.select);
  const source = regions.findLast(({ kind }) => kind === "source");
  return regions.map((region) => {
    const { box, kind, labels } = region;
    const isTagged = source ? region === source : regions.length <= TAGGED_REGIONS && isTopmost(region, regions);
    // A heading starts at the left of its paragraph, where a tag would hide it.
    const tagsRight = box[0] > screen.width * 0.7 || box[2] > screen.width * 0.3;
    return (
      <button
        key={box.join()}
        type="button"
        tabIndex={-1}
        aria-label={`Region: ${labels.join(", ")}`}
        onClick={() => select(eventId)}
        style={placeBox(box, screen)}
        className={clsx("group absolute rounded-[1px] outline-offset-2 hover:z-10", REGION_LOOKS[kind].frame)}
      >
        <span
          className={clsx(
            "absolute whitespace-nowrap rounded-sm px-1 font-semibold text-[0.625rem] text-white leading-4",
            REGION_LOOKS[kind].tag,
            box[1] < screen.height * 0.08 ? "top-full mt-1" : "bottom-full mb-1",
            tagsRight ? "-right-1" : "-left-1",
            !isTagged && "hidden group-hover:block",
          )}
        >
          {labels.slice(0, LABELS_ON_A_TAG).join(" · ")}
        </span>
      </button>
    );
  });
}

function PointMarker({ x, y, screen, label }: { x: number; y: number; screen: ScreenEvidence; label: string }) {
  return (
    <span
      role="img"
      aria-label={`${label} at ${Math.round(x)}, ${Math.round(y)}`}
      style={placePoint({ x, y }, screen)}
      className="-translate-1/2 pointer-events-none absolute size-3 rounded-full border-2 border-white bg-black/70 ring-1 ring-black"
    />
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
