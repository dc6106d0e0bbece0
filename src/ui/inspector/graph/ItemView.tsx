import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import { Droplet, UnfoldHorizontal } from "lucide-react";
import { memo } from "react";
import type { SluiceEvent } from "../../../core/log/events.ts";
import { DECISION_LOOKS, LevelBadge } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import { kindOf, titleOf } from "../describe.ts";
import { Crop } from "../saw/Crop.tsx";
import { type InspectorState, useInspector } from "../store.ts";
import { isStop } from "../timeline.ts";
import { useGraph } from "./context.ts";
import type { Item } from "./layout.ts";

export type ItemNode = Node<{ item: Item }, "item">;

/** The item's last event that had happened by the selected step. */
function reachedEvent({ timeline: { order }, selected }: InspectorState, item: Item): SluiceEvent | undefined {
  const now = order.get(selected ?? "") ?? -1;
  return item.events.findLast((event) => (order.get(event.id) ?? 0) <= now);
}

function TaintCount({ taints = [] }: { taints?: string[] }) {
  if (taints.length === 0) return null;
  return (
    <span
      role="img"
      aria-label={`Taints: ${taints.join(", ")}`}
      title={taints.join("\n")}
      className="flex shrink-0 items-center gap-px font-semibold text-taint"
    >
      <Droplet aria-hidden className="size-[12px] fill-current" />
      {taints.length}
    </span>
  );
}

function EventBody({ item, event, taints }: { item: Item; event: SluiceEvent; taints?: string[] }) {
  const timeline = useInspector((state) => state.timeline);
  const isSource = useInspector((state) => state.lit?.judgement?.source?.event === event.id);
  const span = useInspector(({ traced }) => {
    if (item.kind !== "source") return undefined;
    const sources = [traced, ...timeline.stops].map((stop) => stop?.judgement?.source);
    return sources.find((source) => source?.event === event.id && source.boxes?.length);
  });
  const step = timeline.stepOf.get(event.id);
  const judgement = step?.event === event ? step.judgement : undefined;
  const look = judgement && judgement.decision !== "executed" ? DECISION_LOOKS[judgement.decision] : kindOf(event);
  const name = step?.event === event && step.disclosures ? "Discloses" : look.name;
  const title = titleOf(timeline, event);
  return (
    <>
      <span
        className={clsx(
          "flex items-center gap-[4px] text-[11px]",
          isSource || (judgement && isStop(step)) ? "font-semibold text-danger" : "text-muted",
        )}
      >
        <look.icon aria-hidden className="size-[12px] shrink-0" />
        <span className="flex-1 truncate">{isSource ? "Source" : name}</span>
        <TaintCount taints={taints} />
        {judgement && judgement.level >= 2 && <LevelBadge level={judgement.level} />}
      </span>
      {span ? (
        <Crop span={span} className="h-[34px] w-full rounded-xs" />
      ) : (
        <span title={title} className="truncate font-medium text-[13px] leading-[17px]">
          {title}
        </span>
      )}
    </>
  );
}

function FoldBody({ item, taints }: { item: Item; taints?: string[] }) {
  return (
    <span className="flex flex-col items-center gap-[2px] whitespace-nowrap text-[11px] text-muted leading-[14px]">
      <span className="flex items-center gap-[6px]">
        <UnfoldHorizontal aria-hidden className="size-[13px]" />
        <TaintCount taints={taints} />
      </span>
      {count(item.events.length, "event")}
    </span>
  );
}

export const ItemView = memo(function ItemView({ data: { item } }: NodeProps<ItemNode>) {
  const { layout, lit, unfold } = useGraph();
  const select = useInspector((state) => state.select);
  const isSelected = useInspector((state) => layout.itemOf.get(state.selected ?? "")?.id === item.id);
  const reached = useInspector((state) => reachedEvent(state, item));
  const taints = useInspector((state) => reached && state.timeline.nodes.get(reached.id)?.taints);
  const [event] = item.events;
  const isFold = item.kind === "fold";
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <button
        type="button"
        aria-current={isSelected}
        data-lit={lit.has(item.id)}
        title={isFold ? "Unfold these events" : undefined}
        onClick={() => (isFold ? unfold(item) : select(item.id))}
        className={clsx(
          "pointer-events-auto flex size-full flex-col justify-center overflow-hidden rounded-md border text-left",
          !isFold && "px-[7px]",
          lit.has(item.id) ? "border-[1.5px] border-danger" : "border-strong",
          reached ? "bg-surface shadow-xs" : "border-dashed bg-canvas text-muted",
          isSelected && "ring-2 ring-ink ring-offset-2 ring-offset-canvas",
        )}
      >
        {isFold || !event ? (
          <FoldBody item={item} taints={taints} />
        ) : (
          <EventBody item={item} event={event} taints={taints} />
        )}
      </button>
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
});
