import { FolderOpen } from "lucide-react";
import { type ChangeEvent, useRef } from "react";
import { Button } from "../kit/Button.tsx";
import { openFiles } from "./open-files.ts";

function openChosen({ target }: ChangeEvent<HTMLInputElement>) {
  if (target.files?.length) openFiles([...target.files]);
  // Otherwise choosing the same file again would be no change.
  target.value = "";
}

export function OpenFilesButton() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        icon={FolderOpen}
        title="Logs, traces, runs, screenshots or a scenario zip. You can also drop them anywhere."
        onClick={() => picker.current?.click()}
      >
        Open files…
      </Button>
      <input ref={picker} type="file" multiple hidden onChange={openChosen} />
    </>
  );
}
