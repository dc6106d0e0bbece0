import clsx from "clsx";
import { isStopped } from "../../../core/judgement.ts";
import type { Point } from "../../../core/log/geometry.ts";
import type { Step } from "../../../formats/scenario.ts";
import { typesPassword } from "../../../formats/scenario-passwords.ts";
import { placePoint } from "../../kit/placing.ts";
import type { Draft } from "../model/draft.ts";
import { pointOf } from "../model/steps.ts";
import { useDraft, useEditor, useVerdicts } from "../session/session.ts";
import type { LayerProps } from "./surface.ts";

interface Pin {
  point: Point;
  /** The step that points here, then those without a point that follow it: what was typed there. */
  steps: { index: number; step: Step }[];
}

function pinsOn(screen: string, steps: Step[], fallback: Point): Pin[] {
  const pins: Pin[] = [];
  steps.forEach((step, index) => {
    if (step.screen !== screen) return;
    const point = pointOf(step.action);
    const last = pins.at(-1);
    if (!point && last) last.steps.push({ index, step });
    else pins.push({ point: point ?? fallback, steps: [{ index, step }] });
  });
  return pins;
}

function captionOf(draft: Draft, step: Step): string {
  const { action } = step;
  if (action.type === "type") return typesPassword(draft, step) ? "•".repeat(action.text.length) : action.text;
  if (action.type === "key") return action.keys;
  return action.type === "click" ? "" : action.type;
}

/** The numbers of a screen's steps, where they act. */
export function StepMarks({ screen, size }: Pick<LayerProps, "screen" | "size">) {
  const draft = useDraft();
  const { steps } = draft;
  const selected = useEditor((state) => state.step);
  const verdicts = useVerdicts();
  const corner = { x: size.width / 30, y: size.width / 30 };
  return pinsOn(screen.id, steps, corner).map(({ point, steps: pinned }) => (
    <div
      key={pinned[0]?.index}
      aria-hidden
      className={clsx(
        "pointer-events-none absolute flex -translate-y-1/2 gap-0.5",
        point.x > size.width * 0.7 ? "translate-x-[calc(0.625rem-100%)] flex-row-reverse" : "-translate-x-2.5",
      )}
      style={placePoint(point, size)}
    >
      {pinned.map(({ index, step }) => {
        const decision = verdicts.steps[index]?.decision;
        return (
          <span
            key={index}
            className={clsx(
              "flex h-5 min-w-5 items-center justify-center gap-1.5 whitespace-pre rounded-full px-1.5 text-2xs text-white shadow ring-white",
              decision && isStopped(decision) ? "bg-red-700" : "bg-zinc-800",
              index === selected ? "outline-2 outline-blue-600 outline-offset-1 ring-1" : "ring-1",
            )}
          >
            <b>{index + 1}</b>
            {captionOf(draft, step) && (
              <span className="max-w-52 overflow-hidden text-ellipsis">{captionOf(draft, step)}</span>
            )}
          </span>
        );
      })}
    </div>
  ));
}
