import clsx from "clsx";
import { Check } from "lucide-react";
import { milestonesOf } from "../model/progress.ts";
import { useEditor } from "../session/session.ts";
import { PanelSection } from "./Panel.tsx";

export function Guide() {
  const milestones = milestonesOf(useEditor((state) => state.sheets));
  if (milestones.every(({ done }) => done)) {
    return (
      <PanelSection title="Steps">
        <p className="text-muted">
          Select a step below to see why it was decided as it was, or click the screenshot to add one at the end.
        </p>
      </PanelSection>
    );
  }
  return (
    <PanelSection title="From screenshots to a pair">
      <ol className="flex flex-col gap-3">
        {milestones.map(({ title, how, done }, index) => (
          <li key={title} className="flex gap-2.5">
            <span
              className={clsx(
                "flex size-5 shrink-0 items-center justify-center rounded-full font-semibold text-2xs",
                done ? "bg-ok-soft text-ok" : "bg-subtle",
              )}
            >
              {done ? <Check role="img" aria-label="Done" className="size-3" /> : index + 1}
            </span>
            <div>
              <p className={clsx("font-medium", done && "text-muted")}>{title}</p>
              {!done && <p className="text-muted text-xs">{how}</p>}
            </div>
          </li>
        ))}
      </ol>
    </PanelSection>
  );
}
