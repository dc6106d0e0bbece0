import { useEffect, useState } from "react";
import { messageOf } from "../../core/errors.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { count } from "../kit/format.ts";
import { Notice, ProgressBar } from "../kit/States.tsx";
import { loadPresets } from "../results/api.ts";
import { ImportDialog, type Preset } from "./ImportDialog.tsx";
import { type Survey, upload } from "./upload.ts";

type State = { fraction: number } | { error: string } | { survey: Survey; presets: Preset[] };

/** Takes dropped files from the upload to their runs or their evaluation. */
export function ImportFlow({ files, onClose }: { files: File[]; onClose(): void }) {
  const [state, setState] = useState<State>({ fraction: 0 });
  useEffect(() => {
    const cancel = new AbortController();
    const show = (next: State) => cancel.signal.aborted || setState(next);
    show({ fraction: 0 });
    Promise.all([upload(files, cancel.signal, (fraction) => show({ fraction })), loadPresets()]).then(
      ([survey, presets]) => show({ survey, presets }),
      (error: unknown) => show({ error: messageOf(error) }),
    );
    return () => cancel.abort();
  }, [files]);

  if ("survey" in state) return <ImportDialog key={state.survey.id} {...state} onClose={onClose} />;
  const footer = <Button onClick={onClose}>{"error" in state ? "Close" : "Cancel"}</Button>;
  return (
    <Dialog title={`Reading ${count(files.length, "file")}`} footer={footer} onClose={onClose}>
      {"error" in state ? (
        <Notice tone="danger">{state.error}</Notice>
      ) : (
        <ProgressBar label="Reading" fraction={state.fraction < 1 ? state.fraction : undefined} />
      )}
    </Dialog>
  );
}
