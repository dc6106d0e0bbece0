import { Position, ReactFlow, useReactFlow } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { Maximize, Minus, Plus } from "lucide-react";
import { useMemo, useRef } from "react";
import { IconButton } from "../../kit/Button.tsx";
import { useInspector } from "../store.ts";
import { useGraph } from "./context.ts";
import { type ItemNode, ItemView } from "./ItemView.tsx";
import { LaneLabels } from "./LaneLabels.tsx";
import { type LinkEdge, LinkView } from "./LinkView.tsx";
import { edgesBetweenItems, edgesOf, type Item } from "./layout.ts";
import { useFraming } from "./use-framing.ts";

const NODE_TYPES = { item: ItemView };
const EDGE_TYPES = { link: LinkView };

/** With its size and handles given, a node need not be rendered to be measured, so only the visible ones are. */
function nodeOf(item: Item): ItemNode {
  const { id, x, y, width, height } = item;
  return {
    id,
    type: "item",
    position: { x, y },
    width,
    height,
    data: { item },
    handles: [
      { type: "target", position: Position.Left, x: 0, y: height / 2 },
      { type: "source", position: Position.Right, x: width, y: height / 2 },
    ],
  };
}

export function GraphCanvas() {
  const { layout } = useGraph();
  const timeline = useInspector((state) => state.timeline);
  const { zoomIn, zoomOut } = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const reframe = useFraming(frame);

  const nodes = useMemo(() => layout.items.map(nodeOf), [layout]);
  const edges = useMemo(
    () =>
      [...edgesBetweenItems(layout, edgesOf(timeline))].map(
        ([id, { from, to, basis }]): LinkEdge => ({ id, type: "link", source: from, target: to, data: { basis } }),
      ),
    [layout, timeline],
  );

  return (
    <div ref={frame} className="relative min-h-0 flex-1 overflow-hidden border-t bg-canvas">
      <LaneLabels />
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onlyRenderVisibleElements
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        panOnScroll
        minZoom={0.2}
        proOptions={{ hideAttribution: true }}
        role="group"
        aria-label="Events by actor"
        className="bg-transparent! [color-scheme:inherit]!"
      />
      <div className="card absolute top-1.5 right-1.5 z-10 flex">
        <IconButton size="sm" icon={Minus} label="Zoom out" onClick={() => zoomOut()} />
        <IconButton size="sm" icon={Plus} label="Zoom in" onClick={() => zoomIn()} />
        <IconButton size="sm" icon={Maximize} label="Fit the path" onClick={reframe} />
      </div>
    </div>
  );
}
