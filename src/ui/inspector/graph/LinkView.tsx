import type { EdgeProps, Edge as FlowEdge } from "@xyflow/react";
import clsx from "clsx";
import type { Edge } from "../../../core/judgement.ts";
import { useGraph } from "./context.ts";
import { INDENT, type Item, LANE_HEIGHT } from "./layout.ts";

export type LinkEdge = FlowEdge<Pick<Edge, "basis">, "link">;

const BEND = 11;
/** An edge longer than this passes other boxes. */
const NEIGHBOUR_DISTANCE = 60;

/** A long edge runs along the border of its lane, where no box stands: observed ones below, inferred ones above. */
function routeOf({ sourceX, sourceY, targetX, targetY, data }: EdgeProps<LinkEdge>): string {
  const isInferred = data?.basis === "inferred";
  const end = `${targetX - BEND} ${targetY} ${targetX - 3} ${targetY}`;
  if (targetX - sourceX < NEIGHBOUR_DISTANCE) return `M${sourceX} ${sourceY}C${sourceX + BEND} ${sourceY} ${end}`;
  const lane = Math.floor(sourceY / LANE_HEIGHT);
  const railY = isInferred ? lane * LANE_HEIGHT + 2 : (lane + 1) * LANE_HEIGHT - 2;
  const leave = `M${sourceX} ${sourceY}C${sourceX + BEND} ${sourceY} ${sourceX + BEND} ${railY} ${sourceX + 2 * BEND} ${railY}`;
  return `${leave}H${targetX - 2 * BEND}C${targetX - BEND} ${railY} ${end}`;
}

/** To a box that stands above or below its source. Inferred edges keep apart from observed ones. */
function elbowOf(from: Item, { targetX, targetY, data }: EdgeProps<LinkEdge>): string {
  const x = from.x + INDENT / 2 - (data?.basis === "inferred" ? BEND : 3);
  const isDown = targetY > from.y;
  const corner = targetY + (isDown ? -BEND : BEND);
  return `M${x} ${isDown ? from.y + from.height : from.y}V${corner}Q${x} ${targetY} ${x + BEND} ${targetY}H${targetX - 3}`;
}

export function LinkView(props: EdgeProps<LinkEdge>) {
  const { id, source, sourceX, targetX, targetY, data } = props;
  const { layout, lit } = useGraph();
  const from = layout.itemOf.get(source);
  const isLit = lit.has(id);
  return (
    <g data-basis={data?.basis} data-lit={isLit} className={isLit ? "text-danger" : "text-strong"}>
      <path
        d={from && targetX < sourceX + BEND ? elbowOf(from, props) : routeOf(props)}
        strokeDasharray={data?.basis === "inferred" ? "5 4" : undefined}
        className={clsx("fill-none stroke-current", isLit ? "stroke-[2.5]" : "stroke-[1.25]")}
      />
      <path d={`M${targetX} ${targetY}l-7 -4v8z`} className="fill-current" />
    </g>
  );
}
