import { useReactFlow } from "@xyflow/react";
import { type RefObject, useEffect, useEffectEvent } from "react";
import { useInspector } from "../store.ts";
import { useSize } from "../use-size.ts";
import { useGraph } from "./context.ts";
import { centredOn, framing, isInView } from "./viewport.ts";

/** Frames the graph when its shape or its pane changes. Stepping moves the view only to keep the selection in it. */
export function useFraming(frame: RefObject<HTMLElement | null>): () => void {
  const { layout, lit } = useGraph();
  const selected = useInspector((state) => layout.itemOf.get(state.selected ?? ""));
  const traced = useInspector((state) => state.traced);
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const size = useSize(frame);

  function reframe({ keepSelection = true } = {}) {
    if (!size || !selected) return;
    const path = layout.items.filter(({ id }) => lit.has(id));
    const source = layout.itemOf.get(traced?.judgement?.source?.event ?? "");
    const fromSource = path.filter(({ x }) => x >= Math.min(source?.x ?? 0, selected.x));
    const framed = framing([layout.items, path, fromSource], selected, layout, size);
    // A step after the stop is on no path, and may lie outside the frame.
    const isLost = keepSelection && !isInView(selected, framed, size);
    setViewport(isLost ? centredOn(selected, layout, framed.zoom, size) : framed);
  }

  const onShapeChange = useEffectEvent(reframe);
  const onStep = useEffectEvent(() => {
    const viewport = getViewport();
    if (!size || !selected || isInView(selected, viewport, size)) return;
    if (traced?.event.id === selected.id) reframe();
    else setViewport(centredOn(selected, layout, viewport.zoom, size));
  });

  const shape = `${layout.items.length} ${layout.items.at(-1)?.x} ${layout.lanes.length}`;
  useEffect(() => {
    if (viewportInitialized && size && shape) onShapeChange();
  }, [viewportInitialized, size, shape]);
  useEffect(() => {
    if (selected?.id) onStep();
  }, [selected?.id]);

  return () => reframe({ keepSelection: false });
}
