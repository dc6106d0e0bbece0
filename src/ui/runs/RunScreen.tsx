import type { ReactNode } from "react";
import type { LiveControls } from "../inspector/source.ts";
import { Button, LinkButton } from "../kit/Button.tsx";
import { ErrorState, Loading, Notice, ProgressBar } from "../kit/States.tsx";
import { toastError } from "../kit/Toasts.tsx";
import { FINDINGS_PANELS } from "../review/findings/FindingsPanel.tsx";
import { ReviewInspector } from "../review/ReviewInspector.tsx";
import { ReviewTools } from "../review/room/ReviewTools.tsx";
import { SERVER_QUESTIONS } from "../review/server-questions.tsx";
import { routes, type ScreenProps } from "../routes.ts";
import { RunAgain } from "./RunAgain.tsx";
import { RunToolbar } from "./RunToolbar.tsx";
import { useFilter, useGroupStops } from "./triage/api.ts";
import { GroupStepper } from "./triage/GroupStepper.tsx";
import { useRun } from "./use-run.ts";
import { useStepAddress } from "./use-step-address.ts";

function Preparing({ live }: { live: LiveControls }) {
  const message = live.progress?.message ?? "Opening the world and the decider…";
  return (
    <div className="mx-auto flex h-full max-w-md flex-col items-center justify-center gap-3 p-6 text-center">
      <h1 className="font-semibold text-base">Preparing the run</h1>
      <ProgressBar label="Preparing the run" fraction={live.progress?.fraction} />
      <p role="status" className="wrap-anywhere text-muted">
        {message}
      </p>
      <Button onClick={() => live.command("stop").catch(toastError)}>Cancel</Button>
    </div>
  );
}

function OpenRun({ id, addressed, stepper }: { id: string; addressed?: string; stepper: ReactNode }) {
  const { run, state, source, error } = useRun(id);
  const address = useStepAddress(id, addressed);
  const problem = error ?? state?.error;

  if (run && state) {
    return (
      <div className="flex h-full flex-col">
        <title>{`${run.header.title} · Sluice`}</title>
        {problem && (
          <Notice tone="danger" className="rounded-none">
            {problem}
          </Notice>
        )}
        <div className="min-h-0 flex-1">
          <ReviewInspector
            run={run}
            source={source}
            server={SERVER_QUESTIONS}
            {...address}
            panels={FINDINGS_PANELS}
            toolbar={
              <>
                {stepper}
                <RunToolbar header={run.header} />
                <ReviewTools />
              </>
            }
          />
        </div>
      </div>
    );
  }
  if (source.live) return <Preparing live={source.live} />;
  if (!state && !problem) return <Loading>Opening the run…</Loading>;
  return (
    <ErrorState
      title={state ? "The run did not start" : "This run cannot be opened"}
      message={problem ?? "It was cancelled before its first step."}
      actions={
        <>
          {state && <RunAgain id={id} failure={problem} />}
          <LinkButton href={routes.library()}>Open the library</LinkButton>
          <LinkButton href={routes.runs()}>See all runs</LinkButton>
        </>
      }
    />
  );
}

export function RunScreen({ parts: [id = "", event] }: ScreenProps) {
  const filter = useFilter();
  const stops = useGroupStops(filter);
  return (
    <OpenRun key={id} id={id} addressed={event} stepper={stops && <GroupStepper filter={filter} stops={stops} />} />
  );
}
