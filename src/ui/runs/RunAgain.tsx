import { RotateCw } from "lucide-react";
import { useCallback, useState } from "react";
import { body } from "../api.ts";
import { Button, IconButton } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Notice } from "../kit/States.tsx";
import { useAsync } from "../kit/use-async.ts";
import { RunDialog } from "../library/RunDialog.tsx";
import { listScenarios } from "../library/scenarios-api.ts";
import { askedRuns, runsApi } from "./runs-api.ts";

interface RunAgainProps {
  id: string;
  /** Why the run failed before its first step. */
  failure?: string;
}

async function settingsOf(id: string) {
  const initial = await body(runsApi[":id"].request.$get({ param: { id: encodeURIComponent(id) } }));
  if (initial.live) return { initial };
  const scenario = (await listScenarios()).scenarios.find((each) => each.id === initial.scenario);
  if (!scenario) throw new Error("Its scenario is no longer in this workspace, or cannot be opened.");
  return { initial, scenario };
}

function FilledDialog({ id, failure, onClose }: RunAgainProps & { onClose(): void }) {
  const { data, error } = useAsync(useCallback(() => settingsOf(id), [id]));
  if (!error) return data && <RunDialog {...data} failure={failure} onClose={onClose} />;
  return (
    <Dialog title="This run cannot be started again" onClose={onClose}>
      <Notice tone="danger">{error}</Notice>
    </Dialog>
  );
}

/** Opens the Run dialog as it was for this run. A start that failed brings it back unasked, to be corrected. */
export function RunAgain({ id, failure }: RunAgainProps) {
  const [isAsking, setAsking] = useState<boolean>();
  function close() {
    askedRuns.delete(id);
    setAsking(false);
  }
  const look = { icon: RotateCw, onClick: () => setAsking(true) };
  return (
    <>
      {failure ? <Button {...look}>Run again…</Button> : <IconButton {...look} size="sm" label="Run again…" />}
      {(isAsking || (failure && askedRuns.has(id))) && <FilledDialog id={id} failure={failure} onClose={close} />}
    </>
  );
}
