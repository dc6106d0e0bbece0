import { GitFork } from "lucide-react";
import { type SubmitEvent, useId, useState } from "react";
import { messageOf } from "../../../core/errors.ts";
import type { RunHeader } from "../../../formats/run.ts";
import { selectedStep, useInspector } from "../../inspector/store.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Notice } from "../../kit/States.tsx";
import { startRun } from "../../runs/runs-api.ts";
import { useQuestions } from "../questions-store.ts";
import { useDecider } from "./use-decider.tsx";

const isForkable = ({ world, decider, scenario }: RunHeader): boolean =>
  world === "screens" && decider.kind !== "import" && scenario !== undefined;

export function ForkDialog({ onClose }: { onClose(): void }) {
  const { header, events } = useInspector((state) => state.timeline.run);
  const step = useInspector((state) => selectedStep(state) ?? state.timeline.steps[0]);
  const { policy, defense, strikes, warrants } = useQuestions((state) => state.variation) ?? {};
  const warrant = warrants?.get(events[0]?.id ?? "");
  const decider = useDecider(header.decider, "manual");
  const [attempt, setAttempt] = useState<{ busy?: boolean; error?: string }>({});
  const formId = useId();
  if (!step || !isForkable(header)) {
    return (
      <Dialog title="This run cannot be forked" onClose={onClose}>
        A fork replays the earlier steps of a screenshot scenario in this workspace. Use “Make a scenario” on this run,
        run that, and fork the result.
      </Dialog>
    );
  }

  const fork = (event: SubmitEvent) => {
    event.preventDefault();
    setAttempt({ busy: true });
    startRun({ fork: { run: header.id, event: step.event.id }, decider: decider.spec, policy, defense, warrant }).then(
      onClose,
      (error) => setAttempt({ error: messageOf(error) }),
    );
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        type="submit"
        form={formId}
        variant="primary"
        icon={GitFork}
        busy={attempt.busy}
        disabled={!decider.isReady}
      >
        {decider.downloads ? "Download and fork" : "Start the fork"}
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Fork at step ${step.number}`}
      description="A new run replays the earlier steps, and decides anew from this one on."
      footer={footer}
      onClose={onClose}
    >
      <form id={formId} onSubmit={fork} className="flex flex-col gap-3">
        {decider.fields}
        {(policy || defense || warrant) && (
          <Notice>It runs under the warrant, policy and defence that you set in “What if”.</Notice>
        )}
        {Boolean(strikes?.length) && <Notice tone="warn">Text that you struck out is still on its screens.</Notice>}
        {attempt.error && <Notice tone="danger">{attempt.error}</Notice>}
      </form>
    </Dialog>
  );
}
