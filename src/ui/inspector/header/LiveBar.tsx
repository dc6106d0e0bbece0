import { ArrowDownToDot, Bot, Hand, Pause, Play, Square, StepForward } from "lucide-react";
import { Button } from "../../kit/Button.tsx";
import { ProgressBar } from "../../kit/States.tsx";
import { toastError } from "../../kit/Toasts.tsx";
import type { LiveCommand, LiveControls } from "../source.ts";
import { useInspector } from "../store.ts";
import { Thinking } from "../Thinking.tsx";
import { RequestForm } from "./RequestForm.tsx";

function statusOf({ pending, awaitedScreen, paused, progress, thinking }: LiveControls) {
  if (pending.length > 0) return "A held action waits for your answer.";
  if (awaitedScreen) return "Your turn: click on the screenshot, or type below it.";
  if (thinking) return <Thinking {...thinking} />;
  if (paused) return "Paused before the next step.";
  return progress?.message ?? "Running…";
}

function Controls({ live }: { live: LiveControls }) {
  const follow = useInspector((state) => state.follow);
  const isManual = useInspector((state) => state.timeline.run.header.decider.kind === "manual");
  const send = (command: LiveCommand) => () => {
    if (command !== "pause") follow();
    live.command(command).catch(toastError);
  };
  return (
    <>
      {!live.byHand && (
        <>
          <Button size="sm" icon={live.paused ? Play : Pause} onClick={send(live.paused ? "resume" : "pause")}>
            {live.paused ? "Resume" : "Pause"}
          </Button>
          <Button size="sm" icon={StepForward} disabled={!live.paused} onClick={send("step")}>
            Step
          </Button>
        </>
      )}
      {!isManual && (
        <Button size="sm" icon={live.byHand ? Bot : Hand} onClick={send(live.byHand ? "hand-back" : "take-over")}>
          {live.byHand ? "Hand back" : "Take over"}
        </Button>
      )}
      <Button size="sm" icon={Square} onClick={send("stop")}>
        Stop
      </Button>
    </>
  );
}

export function LiveBar({ live }: { live: LiveControls }) {
  const following = useInspector((state) => state.following);
  const follow = useInspector((state) => state.follow);
  return (
    <section aria-label="Live run" className="flex h-10 shrink-0 items-center gap-1.5 border-b bg-canvas px-3">
      <span aria-hidden className="mr-1 size-2 shrink-0 rounded-full bg-ink motion-safe:animate-pulse" />
      <p role="status" className="truncate font-medium">
        {statusOf(live)}
      </p>
      {live.progress?.fraction !== undefined && (
        <div className="ml-2 w-48 shrink-0">
          <ProgressBar label={live.progress.message} fraction={live.progress.fraction} />
        </div>
      )}
      <span className="flex-1" />
      {!following && (
        <Button size="sm" variant="primary" icon={ArrowDownToDot} onClick={follow}>
          {live.pending.length > 0 ? "Show the held action" : "Follow the run"}
        </Button>
      )}
      {live.addRequest && <RequestForm give={live.addRequest} />}
      {live.controllable && <Controls live={live} />}
    </section>
  );
}
