import { bottomOf, rightOf, sharedHeight, sharedWidth } from "../../../core/describe/gui/boxes.ts";
import type { Box } from "../../../core/log/geometry.ts";
import type { DomNode } from "./dom.ts";

/** `away` is scrolled out of view, where a person could still find it. `hidden` is where no scrolling would show it. */
export type Visibility = "shown" | "away" | "hidden";

type Colour = [red: number, green: number, blue: number, alpha: number];

const FAINTEST = 0.06;
const SMALLEST_PX = 4;
const WHITE: Colour = [255, 255, 255, 1];
const CLIPPED_TO_NOTHING = /^(rect\([01]px, [01]px, [01]px, [01]px\)|inset\((50|100)%\)|circle\(0)/;

/** What a node inherits from those around it. */
interface Surroundings {
  opacity: number;
  /** Absent over a picture, whose colours are unknown. */
  background?: Colour;
  /** Boxes outside which nothing is painted, and whether scrolling could bring it in. */
  windows: { box: Box; scrolls: boolean }[];
}

const known = new WeakMap<DomNode, Surroundings>();

function parseColour(css: string): Colour | undefined {
  if (!css.startsWith("rgb")) return undefined;
  const [red = 0, green = 0, blue = 0, alpha = 1] = css.match(/[\d.]+/g)?.map(Number) ?? [];
  return [red, green, blue, alpha];
}

function within(outer: Surroundings, node: DomNode): Surroundings {
  const { style, box } = node;
  if (!style || !box || node.tag === "#text") return outer;
  if (node.tag === "#document") return { ...outer, windows: [...outer.windows, { box, scrolls: true }] };

  const isClippedAway = CLIPPED_TO_NOTHING.test(style("clip")) || CLIPPED_TO_NOTHING.test(style("clip-path"));
  const colour = parseColour(style("background-color"));
  const isFloating = ["fixed", "absolute"].includes(style("position"));
  // What floats may lie over anything, and escapes the boxes around it.
  const behind = isFloating || style("background-image") !== "none" || !colour ? undefined : outer.background;
  const windows = isFloating ? outer.windows.slice(0, 1) : outer.windows;
  const overflow = `${style("overflow-x")} ${style("overflow-y")}`;
  const clips = overflow !== "visible visible" && !["html", "body"].includes(node.tag) && style("display") !== "inline";
  return {
    opacity: isClippedAway ? 0 : outer.opacity * Number(style("opacity") || 1),
    background: colour?.[3] === 1 && style("background-image") === "none" ? colour : behind,
    windows: clips ? [...windows, { box, scrolls: /auto|scroll/.test(overflow) }] : windows,
  };
}

/** Works out the surroundings of every node. Parents must come before their children. */
export function survey(nodes: readonly DomNode[]): void {
  for (const node of nodes) {
    const own = within(surroundingsOf(node.parent ?? node), node);
    known.set(node, own);
    if (node.content) known.set(node.content, node.box ? own : { ...own, opacity: 0 });
  }
}

const surroundingsOf = (node: DomNode): Surroundings =>
  known.get(node) ?? { opacity: 1, background: WHITE, windows: [] };

export function visibilityOf(node: DomNode, box = node.box): Visibility {
  const { opacity, windows } = surroundingsOf(node);
  if (!box || node.style?.("visibility") !== "visible" || opacity < FAINTEST) return "hidden";
  const { scroll } = node.document;
  if (rightOf(box) + scroll.x <= 0 && !windows.slice(1).some(({ scrolls }) => scrolls)) return "hidden";
  // The innermost window that cuts it off decides: beyond a scrolling pane, outer boxes say nothing.
  const cutter = windows.findLast((window) => sharedWidth(window.box, box) < 2 || sharedHeight(window.box, box) < 2);
  if (!cutter) return "shown";
  const isAboveThePage = cutter === windows[0] && bottomOf(box) + scroll.y <= 0;
  return cutter.scrolls && !isAboveThePage ? "away" : "hidden";
}

/** Text can also be too small or too faint to read. */
export function textVisibilityOf(node: DomNode, box: Box): Visibility {
  const { background, opacity } = surroundingsOf(node);
  const ink = parseColour(node.style?.("color") ?? "");
  const distances = ink && background && [0, 1, 2].map((at) => Math.abs((ink[at] ?? 0) - (background[at] ?? 0)) / 255);
  const contrast = opacity * (ink?.[3] ?? 1) * Math.max(...(distances ?? [1]));
  const isTiny = Number.parseFloat(node.style?.("font-size") ?? "") < SMALLEST_PX || box[3] < SMALLEST_PX;
  return isTiny || contrast < FAINTEST ? "hidden" : visibilityOf(node, box);
}
