import { ReactFlowProvider, useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { memo, useMemo, useRef, useState } from "react";
import { IconButton } from "../../kit/Button.tsx";
import { Select } from "../../kit/Field.tsx";
import { PaneHeader } from "../PaneHeader.tsx";
import { useInspector } from "../store.ts";
import { GraphContext, type GraphView } from "./context.ts";
import { GraphCanvas } from "./GraphCanvas.tsx";
import { Legend } from "./Legend.tsx";
import { edgesBetweenItems, keyEvents, type Layout, layOut, notableEvents } from "./layout.ts";
import { useFraming } from "./use-framing.ts";

const FOLDINGS = { key: "Key events", path: "This path only", none: "Every event" };

function useLayout(folding: string, unfolded: ReadonlySet<string>): Layout {
  const timeline = useInspector((state) => state.timeline);
  const only = useInspector((state) => (folding === "path" ? state.lit?.judgement : undefined));
  return useMemo(() => {
    const judgements = timeline.steps.flatMap(({ judgement }) => judgement ?? []);
    const keys = keyEvents(timeline, only ? [only] : judgements.filter(({ decision }) => decision !== "executed"));
    if (!only) for (const id of notableEvents(timeline)) keys.add(id);
    return layOut(timeline, ({ id }) => folding === "none" || keys.has(id) || unfolded.has(id));
  }, [timeline, only, folding, unfolded]);
}

function FramedGraph({ folding, onFolding }: { folding: string; onFolding(folding: string): void }) {
  const { zoomIn, zoomOut } = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const reframe = useFraming(frame);
  return (
    <section aria-label="Collaboration graph" className="flex h-full flex-col">
      <PaneHeader title="How it got there">
        <Legend />
        <Select
          aria-label="Events to draw"
          value={folding}
          onChange={({ target }) => onFolding(target.value)}
          className="h-6.5! text-xs!"
        >
          {Object.entries(FOLDINGS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Select>
        <div className="-mr-1.5 flex">
          <IconButton size="sm" icon={Minus} label="Zoom out" onClick={() => zoomOut()} />
          <IconButton size="sm" icon={Plus} label="Zoom in" onClick={() => zoomIn()} />
          <IconButton size="sm" icon={Maximize} label="Fit the path" onClick={reframe} />
        </div>
      </PaneHeader>
      <GraphCanvas frame={frame} />
    </section>
  );
}

export const GraphPane = memo(function GraphPane() {
  const traced = useInspector((state) => state.lit?.judgement);
  const [folding, setFolding] = useState("key");
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const layout = useLayout(folding, unfolded);

  const view = useMemo((): GraphView => {
    const items = (traced?.path ?? []).flatMap((id) => layout.itemOf.get(id)?.id ?? []);
    return {
      layout,
      lit: new Set([...items, ...edgesBetweenItems(layout, traced?.edges ?? []).keys()]),
      unfold: ({ events }) => setUnfolded((ids) => new Set([...ids, ...events.map(({ id }) => id)])),
    };
  }, [layout, traced]);

  function chooseFolding(chosen: string) {
    setFolding(chosen);
    setUnfolded(new Set());
  }

  return (
    <GraphContext value={view}>
      <ReactFlowProvider>
        <FramedGraph folding={folding} onFolding={chooseFolding} />
      </ReactFlowProvider>
    </GraphContext>
  );
});
