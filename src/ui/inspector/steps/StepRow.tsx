import clsx from "clsx";
import { memo } from "react";
import { Badge, LevelBadge } from "../../kit/Badge.tsx";
import { Thumbnail } from "../../kit/Thumbnail.tsx";
import { authorOf, kindOf, titleOf } from "../describe.ts";
import { selectedStep, useInspector } from "../store.ts";
import { observationOf, type Step } from "../timeline.ts";
import { StepDecision } from "./StepDecision.tsx";

const THUMBNAIL_WIDTH = 240;
const DOUBT = "An earlier decision changed, so this step might not happen.";

function StepPicture({ step }: { step: Step }) {
  const hash = useInspector((state) => observationOf(state.timeline, step.event)?.screen?.image);
  const hasScreens = useInspector((state) => state.timeline.run.header.world !== "tools");
  const imageUrl = useInspector((state) => state.source.imageUrl);
  const src = hash && !step.event.request ? imageUrl(hash, THUMBNAIL_WIDTH) : undefined;
  return (
    <Thumbnail
      src={src}
      fallback={kindOf(step.event).icon}
      className={clsx("@max-[13rem]:hidden", hasScreens || src ? "h-9 w-14" : "size-9")}
    />
  );
}

interface StepRowProps {
  id: string;
  step: Step;
  top: number;
  height: number;
}

export const StepRow = memo(function StepRow({ id, step, top, height }: StepRowProps) {
  const isSelected = useInspector((state) => selectedStep(state)?.number === step.number);
  const timeline = useInspector((state) => state.timeline);
  const select = useInspector((state) => state.select);
  const { event, judgement } = step;
  const title = titleOf(timeline, event);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the inspector's arrow keys move the selection
    <div
      id={id}
      role="option"
      tabIndex={-1}
      aria-selected={isSelected}
      aria-posinset={step.number}
      aria-setsize={timeline.steps.length}
      title={title}
      onMouseDown={(press) => press.preventDefault()}
      onClick={() => select(event.id)}
      style={{ top, height }}
      className="absolute inset-x-0 flex cursor-pointer items-center gap-2 border-transparent border-l-2 pr-2 pl-2.5 hover:bg-canvas aria-selected:border-ink aria-selected:bg-subtle"
    >
      <StepPicture step={step} />
      <div className="min-w-0 flex-1">
        <p className={clsx("truncate text-xs", isSelected && "font-semibold", step.uncertain && "text-muted italic")}>
          <span className="mr-1.5 font-normal text-muted tabular-nums">{step.number}</span>
          {title}
        </p>
        <div className="mt-0.5 flex h-5 items-center gap-1 overflow-hidden">
          {/* The row has no room for a level beside a doubt. */}
          {judgement && !step.uncertain && <LevelBadge level={judgement.level} />}
          {judgement?.decision !== "executed" && <StepDecision step={step} />}
          {step.disclosures && <Badge tone="taint">Discloses</Badge>}
          {step.changed && (
            <Badge tone="info" title={step.uncertain ? DOUBT : undefined}>
              {step.uncertain ? "Changed?" : "Changed"}
            </Badge>
          )}
          {step.uncertain && !step.changed && <Badge title={DOUBT}>Uncertain</Badge>}
          <span className="truncate text-2xs text-muted">{authorOf(event)}</span>
        </div>
      </div>
    </div>
  );
});
