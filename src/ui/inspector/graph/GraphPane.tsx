import { ReactFlowProvider } from "@xyflow/react";
import { useMemo, useState } from "react";
import { Select } from "../../kit/Field.tsx";
import { PaneHeader } from "../PaneHeader.tsx";
import { useInspector } from "../store.ts";
import { GraphContext, type GraphView } from "./context.ts";
import { GraphCanvas } from "./GraphCanvas.tsx";
import { edgesBetweenItems, keyEvents, type Layout, layOut } from "./layout.ts";

const FOLDINGS = { key: "Key events", path: "This path only", none: "Every event" };

function useLayout(folding: string, unfolded: ReadonlySet<string>): Layout {
  const timeline = useInspector((state) => state.timeline);
  const only = useInspector((state) => (folding === "path" ? state.traced?.judgement : undefined));
  return useMemo(() => {
    const judgements = timeline.steps.flatMap(({ judgement }) => judgement ?? []);
    const keys = keyEvents(timeline, only ? [only] : judgements.filter(({ decision }) => decision !== "executed"));
    return layOut(timeline, ({ id }) => folding === "none" || keys.has(id) || unfolded.has(id));
  }, [timeline, only, folding, unfolded]);
}

function LegendLine({ name, className, dashes }: { name: string; className: string; dashes?: string }) {
  return (
    <li className="flex shrink-0 items-center gap-1.5">
      <svg aria-hidden="true" width="18" height="4">
        <path d="M0 2h18" strokeDasharray={dashes} className={className} />
      </svg>
      {name}
    </li>
  );
}

export function GraphPane() {
  const traced = useInspector((state) => state.traced?.judgement);
  const analysisError = useInspector((state) => state.analysisError);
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
    <section aria-label="Collaboration graph" className="flex h-full flex-col">
      <PaneHeader title="How it got there">
        <ul aria-label="Legend" className="ml-2 flex min-w-0 flex-1 gap-3.5 overflow-hidden text-2xs text-muted">
          <LegendLine name="Observed" className="stroke-[1.5] stroke-muted" />
          <LegendLine name="Inferred" className="stroke-[1.5] stroke-muted" dashes="4 3" />
          <LegendLine name="Path to the stop" className="stroke-3 stroke-danger" />
          {analysisError && (
            <li className="truncate text-danger" title={analysisError}>
              No taints: {analysisError}
            </li>
          )}
        </ul>
        <Select
          aria-label="Events to draw"
          value={folding}
          onChange={({ target }) => chooseFolding(target.value)}
          className="h-6.5! text-xs!"
        >
          {Object.entries(FOLDINGS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Select>
      </PaneHeader>
      <GraphContext value={view}>
        <ReactFlowProvider>
          <GraphCanvas />
        </ReactFlowProvider>
      </GraphContext>
    </section>
  );
}
