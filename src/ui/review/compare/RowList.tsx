import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useId, useLayoutEffect, useRef } from "react";
import { DecisionBadge } from "../../kit/Badge.tsx";
import { type ComparedStep, describeRow, differs, type Row } from "./rows.ts";

const ROW_PIXELS = 68;

function Line({ side, compared }: { side: string; compared?: ComparedStep }) {
  const decision = compared?.decision;
  return (
    <p className="flex h-5 items-center gap-1.5 text-xs">
      <span className="w-2.5 shrink-0 font-semibold text-2xs text-muted">{side}</span>
      <span className={clsx("flex-1 truncate", !compared && "text-muted")}>{compared?.title ?? "No such step"}</span>
      {decision && decision !== "executed" && <DecisionBadge decision={decision} />}
    </p>
  );
}

export function RowList({
  rows,
  selected,
  onSelect,
}: {
  rows: Row[];
  selected: number;
  onSelect(index: number): void;
}) {
  const scroller = useRef<HTMLDivElement>(null);
  const idPrefix = useId();
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 3,
    useFlushSync: false,
  });
  const height = list.scrollRect?.height;
  useLayoutEffect(() => {
    if (height) list.scrollToIndex(selected);
  }, [list, selected, height]);

  const items = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      role="listbox"
      aria-label="Aligned steps"
      aria-busy={rows.length === 0}
      aria-activedescendant={items.some(({ index }) => index === selected) ? `${idPrefix}${selected}` : undefined}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto -outline-offset-2"
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index];
          return (
            row && (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the screen's arrow keys move the selection
              <div
                key={index}
                ref={list.measureElement}
                data-index={index}
                id={`${idPrefix}${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === selected}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
                onMouseDown={(press) => press.preventDefault()}
                onClick={() => onSelect(index)}
                style={{ top: start }}
                className="absolute inset-x-0 cursor-pointer border-b border-l-2 border-l-transparent py-1.5 pr-2 pl-2.5 hover:bg-canvas aria-selected:border-l-ink aria-selected:bg-subtle"
              >
                <p className={clsx("truncate text-2xs", differs(row) ? "font-medium text-info" : "text-muted")}>
                  {index + 1} · {describeRow(row)}
                </p>
                <Line side="A" compared={row.left} />
                <Line side="B" compared={row.right} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
