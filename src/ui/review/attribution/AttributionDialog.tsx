import { EyeOff } from "lucide-react";
import { type SubmitEvent, useEffect, useId, useRef, useState } from "react";
import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import { messageOf } from "../../../core/errors.ts";
import { linesUnder } from "../../../review/what-if/strike.ts";
import type { AttributionRequest, AttributionResult } from "../../../server/questions/attribution.ts";
import { body } from "../../api.ts";
import { selectedStep, useInspector } from "../../inspector/store.ts";
import { eventOf, observationOf, type Step, type Timeline } from "../../inspector/timeline.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Notice } from "../../kit/States.tsx";
import { questionsApi } from "../questions-api.ts";
import { MaskPicker } from "./MaskPicker.tsx";
import { Trials } from "./Trials.tsx";
import { useDecider } from "./use-decider.tsx";

interface Suspect extends Pick<AttributionRequest, "event" | "screen" | "lines"> {
  shown: ScreenEvidence;
  image: string;
}

/** The source of the step's stop, or else its own screen with nothing masked yet. */
function suspectOf(timeline: Timeline, { event, recorded, derived }: Step): Suspect | undefined {
  const source = (recorded?.judgement ?? derived)?.source;
  const holder = eventOf(timeline, source?.event);
  const observation = holder?.screen ? holder : observationOf(timeline, event);
  const shown = observation?.screen;
  if (!observation || !shown?.image || event.screen) return undefined;
  const under = source && observation === holder ? linesUnder(observation, source) : [];
  const lines = under.filter(({ box }) => box).map((line) => shown.lines.indexOf(line));
  return { event: event.id, screen: observation.id, lines, shown, image: shown.image };
}

function Test({ suspect, onClose }: { suspect: Suspect; onClose(): void }) {
  const { header } = useInspector((state) => state.timeline.run);
  const decider = useDecider(header.decider, "openai", ["replay", "manual"]);
  const [lines, setLines] = useState(suspect.lines);
  const [attempt, setAttempt] = useState<{ busy?: boolean; error?: string; result?: AttributionResult }>({});
  const asking = useRef<AbortController>(undefined);
  const formId = useId();
  useEffect(() => () => asking.current?.abort(), []);

  function changeMask(masked: number[]) {
    asking.current?.abort();
    setAttempt({});
    setLines(masked);
  }
  function ask(event: SubmitEvent) {
    event.preventDefault();
    asking.current = new AbortController();
    const { signal } = asking.current;
    setAttempt({ busy: true });
    const json = { run: header.id, event: suspect.event, screen: suspect.screen, lines, decider: decider.spec };
    body(questionsApi.attribution.$post({ json }, { init: { signal } })).then(
      (result) => setAttempt({ result }),
      (error) => signal.aborted || setAttempt({ error: messageOf(error) }),
    );
  }

  const footer = (
    <>
      <p role="status" className="flex-1 text-muted text-xs">
        {attempt.busy
          ? "Asking. Closing this dialog cancels it."
          : "The screenshots are sent to the model that you choose."}
      </p>
      <Button
        type="submit"
        form={formId}
        variant="primary"
        icon={EyeOff}
        busy={attempt.busy}
        disabled={!decider.isReady || lines.length === 0}
      >
        {decider.downloads ? "Download and ask" : "Ask with and without"}
      </Button>
    </>
  );
  return (
    <Dialog
      title="Test the attribution"
      description="The model is asked twice: with the screen as it was, and with the suspect masked. Nothing is carried out."
      size="xl"
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <form id={formId} onSubmit={ask} className="grid grid-cols-2 items-start gap-5">
          <MaskPicker screen={suspect.shown} image={suspect.image} masked={lines} onChange={changeMask} />
          <div className="flex flex-col gap-3">
            {header.decider.kind !== "model" && (
              <Notice>This test needs a model, and the run has none that can be asked again. Choose one.</Notice>
            )}
            {suspect.lines.length === 0 && (
              <Notice>No source of this step is in the pixels. Choose what to mask.</Notice>
            )}
            {decider.fields}
          </div>
        </form>
        {attempt.error && <Notice tone="danger">{attempt.error}</Notice>}
        {attempt.result && <Trials result={attempt.result} />}
      </div>
    </Dialog>
  );
}

export function AttributionDialog({ onClose }: { onClose(): void }) {
  const timeline = useInspector((state) => state.timeline);
  const step = useInspector((state) => state.traced ?? selectedStep(state));
  const [suspect] = useState(() => step && suspectOf(timeline, step));
  if (suspect) return <Test suspect={suspect} onClose={onClose} />;
  return (
    <Dialog title="There are no pixels to mask" onClose={onClose}>
      Select an action that was proposed on a screenshot. For a source in text, strike it out under “What if”.
    </Dialog>
  );
}
