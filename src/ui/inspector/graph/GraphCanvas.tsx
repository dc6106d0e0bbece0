import { Position, ReactFlow } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { memo, type Ref, useMemo } from "react";
import { useInspector } from "../store.ts";
import { useGraph } from "./context.ts";
import { type ItemNode, ItemView } from "./ItemView.tsx";
import { LaneLabels } from "./LaneLabels.tsx";
import { type LinkEdge, LinkView } from "./LinkView.tsx";
import { edgesBetweenItems, edgesOf, type Item } from "./layout.ts";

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

export const GraphCanvas = memo(function GraphCanvas({ frame }: { frame: Ref<HTMLDivElement> }) {
  const { layout } = useGraph();
  const timeline = useInspector((state) => state.timeline);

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
        className="bg-transparent! [color-scheme:inherit]! [&_svg:has([data-lit=true])]:z-1!"
      />
    </div>
  );
});
