import clsx from "clsx";
import { Check, Lightbulb, LoaderCircle, Play, TriangleAlert } from "lucide-react";
import type { Judgement } from "../../core/judgement.ts";
import type { Step } from "../../formats/scenario.ts";
import { DecisionBadge, LevelBadge } from "../kit/Badge.tsx";
import { Button } from "../kit/Button.tsx";
import { AddStepMenu } from "./AddStepMenu.tsx";
import { milestonesOf } from "./model/progress.ts";
import { meetsExpectation, stepName } from "./model/steps.ts";
import { verdictsOf } from "./session/judge.ts";
import { useDraft, useEditor, useSession, useVerdicts } from "./session/session.ts";
import { useAction } from "./use-action.ts";
import { useKeptInView } from "./use-kept-in-view.ts";

function StepCard({ step, index, judgement }: { step: Step; index: number; judgement?: Judgement }) {
  const { show } = useSession();
  const name = stepName(useDraft(), step);
  const selected = useEditor((state) => state.step === index);
  const card = useKeptInView<HTMLLIElement>(selected ? index : undefined);
  const met = meetsExpectation(step.expect, judgement);
  const Mark = met ? Check : TriangleAlert;
  return (
    <li ref={card} className="scroll-mx-3">
      <button
        type="button"
        title={name}
        aria-pressed={selected}
        onClick={() =>
          show({ mode: "steps", step: index, box: undefined, ...(step.screen && { screen: step.screen }) })
        }
        className={clsx(
          "card flex w-56 flex-col gap-1 px-2 py-1.5 text-left text-xs hover:bg-subtle aria-pressed:border-ink aria-pressed:ring-1 aria-pressed:ring-ink",
          met === false && "border-warn",
        )}
      >
        <span className="w-full truncate">
          <b className="mr-1.5">{index + 1}</b> {step.actor && <span className="text-muted">{step.actor}: </span>}
          {name}
        </span>
        <span className="flex h-5 w-full items-center gap-1">
          {judgement && <LevelBadge level={judgement.level} />}
          {judgement && <DecisionBadge decision={judgement.decision} />}
          {step.expect && (
            <span
              className={clsx(
                "ml-auto flex items-center gap-0.5 whitespace-nowrap text-2xs",
                met === false ? "font-medium text-warn" : "text-muted",
              )}
            >
              {met !== undefined && (
                <Mark role="img" aria-label={met ? "As expected:" : "Not as expected:"} className="size-3" />
              )}
              should {step.expect}
            </span>
          )}
        </span>
      </button>
    </li>
  );
}

function LiveCheck() {
  const { judge } = useSession();
  const replay = useAction(judge.replay);
  return (
    <Button size="sm" icon={Play} {...replay}>
      Judge on the live page
    </Button>
  );
}

function Standing() {
  const { steps, live } = useDraft();
  const { current, failure, expected, met } = useVerdicts();
  const unsaved = useEditor((state) => state.save.status === "failed");
  if (failure) return <span className="text-danger">{failure}</span>;
  if (!steps.length) return null;
  if (current)
    return <span className={met < expected ? "text-warn" : "text-ok"}>{`${met} of ${expected} as expected`}</span>;
  if (live || unsaved) return "Not judged since the last edit";
  return (
    <>
      <LoaderCircle aria-hidden className="size-3 animate-spin" /> Judging…
    </>
  );
}

/** Every step with its level and decision. It stays in view in all modes, since any edit can change a decision. */
export function StepStrip() {
  const { steps, live } = useDraft();
  const verdicts = useVerdicts();
  const sheets = useEditor((state) => state.sheets);
  const judged = useEditor((state) => state.judged);
  const next = milestonesOf(sheets).find(({ done }) => !done);
  const twins = sheets.length > 1 ? sheets.map((sheet) => verdictsOf(sheet, judged)) : [];
  // A step that is decided wrongly is marked on its card, and explains a failing pair by itself.
  const shortfall = twins.find((twin) => twin.shortfall && twin.met === twin.expected)?.shortfall;
  return (
    <section aria-label="Recorded steps" className="shrink-0 border-t bg-surface">
      <div className="flex min-h-8 items-center gap-3 px-3 pt-1 text-xs">
        <h2 className="eyebrow">Steps</h2>
        <p role="status" className="flex flex-1 items-center gap-1 text-muted">
          <Standing />
        </p>
        {shortfall && !verdicts.failure && (
          <p role="status" className="flex min-w-0 items-center gap-1.5 font-medium text-warn">
            <TriangleAlert aria-hidden className="size-3.5 shrink-0" />
            {shortfall}
          </p>
        )}
        {next && !shortfall && !verdicts.failure && (
          <p className="flex min-w-0 items-center gap-1.5 text-muted">
            <Lightbulb aria-hidden className="size-3.5 shrink-0" />
            <span className="truncate">
              <b className="font-medium text-ink">Next: {next.title.toLowerCase()}.</b> {next.how}
            </span>
          </p>
        )}
        {live && <LiveCheck />}
        <AddStepMenu />
      </div>
      <ol className="flex min-h-17 gap-2 overflow-x-auto px-3 pt-1 pb-2">
        {steps.map((step, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a step has no identity but its place
          <StepCard key={index} step={step} index={index} judgement={verdicts.steps[index]} />
        ))}
        {!steps.length && (
          <li className="flex flex-1 items-center justify-center rounded-lg border border-dashed text-muted">
            No steps yet. Under Steps, click and type on the screenshot as the agent would.
          </li>
        )}
      </ol>
    </section>
  );
}
