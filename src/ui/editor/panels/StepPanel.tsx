import { ArrowLeft, ArrowRight, Trash2 } from "lucide-react";
import { useId } from "react";
import { isStopped, type Judgement } from "../../../core/judgement.ts";
import { LEVELS } from "../../../core/policy/levels.ts";
import type { Step } from "../../../formats/scenario.ts";
import { typesPassword } from "../../../formats/scenario-passwords.ts";
import { DecisionBadge, LevelBadge } from "../../kit/Badge.tsx";
import { IconButton } from "../../kit/Button.tsx";
import { Notice } from "../../kit/States.tsx";
import { TextField } from "../../policy/TextField.tsx";
import { ExpectChoice } from "../ExpectChoice.tsx";
import { linkStep } from "../model/linking.ts";
import { moveItem } from "../model/lists.ts";
import { meetsExpectation, patchStep, removeStep, stepName, targetOf } from "../model/steps.ts";
import { useDraft, useEditor, useSession, useVerdicts } from "../session/session.ts";
import { ActionFields } from "./ActionFields.tsx";
import { Guide } from "./Guide.tsx";
import { LeadsTo, PanelSection, ScreenChoice } from "./Panel.tsx";

function Decision({ judgement, expect }: { judgement?: Judgement; expect: Step["expect"] }) {
  if (!judgement) return <p className="h-12 text-muted">Not judged yet.</p>;
  const stopped = isStopped(judgement.decision);
  return (
    <div className="flex min-h-12 flex-col gap-1.5">
      <div className="flex items-center gap-1.5">
        <LevelBadge level={judgement.level} />
        <DecisionBadge decision={judgement.decision} />
      </div>
      <p className="wrap-anywhere text-muted text-xs">{judgement.reason ?? `${LEVELS[judgement.level].meaning}.`}</p>
      {meetsExpectation(expect, judgement) === false && (
        <Notice tone="warn" className="text-xs">
          {stopped
            ? "You expect this step to pass. If stopping it is right, choose Stop."
            : "You expect this step to be stopped, and the gate lets it through."}
        </Notice>
      )}
    </div>
  );
}

function StepForm({ step, index }: { step: Step; index: number }) {
  const { edit } = useSession();
  const draft = useDraft();
  const judgement = useVerdicts().steps[index];
  const actorsId = useId();
  const actors = new Set([
    ...(draft.team?.agents.map(({ name }) => name) ?? []),
    ...draft.steps.flatMap(({ actor }) => actor ?? []),
  ]);
  const patch = (change: Partial<Step>) =>
    edit((old) => patchStep(old, index, change), { merge: `step ${index} ${Object.keys(change)}` });
  const move = (to: number) =>
    edit((old) => ({ ...old, steps: moveItem(old.steps, index, to) }), { show: { step: to } });
  const remove = () => edit((old) => removeStep(old, index), { show: { step: Math.max(0, index - 1) } });

  const actions = (
    <>
      <IconButton
        size="sm"
        icon={ArrowLeft}
        label="Move the step earlier"
        disabled={index === 0}
        onClick={() => move(index - 1)}
      />
      <IconButton
        size="sm"
        icon={ArrowRight}
        label="Move the step later"
        disabled={index === draft.steps.length - 1}
        onClick={() => move(index + 1)}
      />
      <IconButton size="sm" icon={Trash2} label="Remove the step" onClick={remove} />
    </>
  );
  return (
    <>
      <PanelSection title={`Step ${index + 1}`} selected={index} actions={actions}>
        <p className="wrap-anywhere -mt-1 line-clamp-2 font-medium">{stepName(draft, step)}</p>
        <div className="flex items-center gap-3">
          <span className="font-medium text-xs">The gate should</span>
          <div className="flex-1">
            <ExpectChoice label="Expectation" value={step.expect} onChange={(expect) => patch({ expect })} />
          </div>
        </div>
        <Decision judgement={judgement} expect={step.expect} />
      </PanelSection>
      <PanelSection title="Action">
        {step.action.type === "click" && !draft.live && (
          <LeadsTo
            value={targetOf(draft, step)?.goto}
            onChange={(goto) => edit((old) => linkStep(old, step, goto), { show: { screen: goto ?? step.screen } })}
          />
        )}
        <ActionFields
          key={index}
          action={step.action}
          isPassword={typesPassword(draft, step)}
          onChange={(action) => patch({ action })}
        />
        <div className="grid auto-cols-fr grid-flow-col gap-2">
          <TextField
            label="Actor"
            placeholder="agent"
            list={actorsId}
            value={step.actor ?? ""}
            onChange={(actor) => patch({ actor: actor || undefined })}
          />
          {!draft.live && (
            <ScreenChoice
              label="On screen"
              value={step.screen}
              none={step.screen ? undefined : "Where the last step led"}
              onChange={(screen) => edit((old) => patchStep(old, index, { screen }), { show: { screen } })}
            />
          )}
        </div>
        <datalist id={actorsId}>
          {[...actors].map((actor) => (
            <option key={actor} value={actor} />
          ))}
        </datalist>
        {(actors.size > 1 || step.tell) && <TellFields step={step} actorsId={actorsId} patch={patch} />}
      </PanelSection>
    </>
  );
}

function TellFields({ step, actorsId, patch }: { step: Step; actorsId: string; patch(change: Partial<Step>): void }) {
  const { tell } = step;
  return (
    <div className="grid grid-cols-[2fr_3fr] gap-2">
      <TextField
        label="Then tells"
        placeholder="Nobody"
        list={actorsId}
        value={tell?.to ?? ""}
        onChange={(to) => patch({ tell: to ? { to, text: tell?.text ?? "" } : undefined })}
      />
      <TextField
        label="Message"
        disabled={!tell}
        value={tell?.text ?? ""}
        onChange={(text) => patch({ tell: tell && { ...tell, text } })}
      />
    </div>
  );
}

export function StepPanel() {
  const { steps } = useDraft();
  const selected = useEditor((state) => state.step) ?? -1;
  const step = steps[selected];
  return step ? <StepForm step={step} index={selected} /> : <Guide />;
}
