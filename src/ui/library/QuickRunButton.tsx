import { type ComponentProps, useState } from "react";
import type { ScenarioSummary } from "../../server/api-types.ts";
import { Button } from "../kit/Button.tsx";
import { toastError } from "../kit/Toasts.tsx";
import { startRun } from "../runs/runs-api.ts";
import { RunDialog } from "./RunDialog.tsx";

/** Replays a scenario in one click. One without recorded steps needs a decider, and asks for it. */
export function QuickRunButton({ scenario, ...rest }: ComponentProps<typeof Button> & { scenario: ScenarioSummary }) {
  const [stage, setStage] = useState<"idle" | "asking" | "starting">("idle");
  async function run() {
    if (scenario.steps === 0) return setStage("asking");
    setStage("starting");
    await startRun({ scenario: scenario.id }).catch(toastError);
    setStage("idle");
  }
  return (
    <>
      <Button {...rest} busy={stage === "starting"} onClick={run} />
      {stage === "asking" && <RunDialog scenario={scenario} onClose={() => setStage("idle")} />}
    </>
  );
}
