import { useVirtualizer } from "@tanstack/react-virtual";
import { useId, useLayoutEffect, useRef, useState } from "react";
import { selectedStep, useInspector } from "../store.ts";
import { StepRow } from "./StepRow.tsx";

const ROW_REM = 3.25;

const remInPixels = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

export function Filmstrip() {
  const steps = useInspector((state) => state.timeline.steps);
  const number = useInspector((state) => selectedStep(state)?.number);
  const isLive = useInspector((state) => state.source.live !== undefined);
  const scroller = useRef<HTMLDivElement>(null);
  const idPrefix = useId();
  const [rowHeight] = useState(() => Math.round(ROW_REM * remInPixels()));
  const rows = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
    useFlushSync: false,
  });

  const height = rows.scrollRect?.height;
  useLayoutEffect(() => {
    if (number && height) rows.scrollToIndex(number - 1);
  }, [rows, number, height]);

  const items = rows.getVirtualItems();
  const isSelectedRendered = items.some(({ index }) => index + 1 === number);
  return (
    <>
      {steps.length === 0 && (
        <p className="p-3 text-muted">{isLive ? "Steps appear here as they happen." : "No step was recorded."}</p>
      )}
      <div
        ref={scroller}
        role="listbox"
        aria-label="Steps"
        aria-busy={steps.length === 0}
        aria-activedescendant={isSelectedRendered ? `${idPrefix}${number}` : undefined}
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <div className="relative" style={{ height: rows.getTotalSize() }}>
          {items.map(({ index, start, size }) => {
            const step = steps[index];
            return (
              step && (
                <StepRow key={step.event.id} id={`${idPrefix}${step.number}`} step={step} top={start} height={size} />
              )
            );
          })}
        </div>
      </div>
    </>
  );
}
