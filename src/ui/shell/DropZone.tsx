import { FileUp } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import { EmptyState } from "../kit/States.tsx";
import { droppedFiles } from "./dropped-files.ts";
import { openFiles, useImport } from "./open-files.ts";

const ImportFlow = lazy(async () => ({ default: (await import("../imports/ImportFlow.tsx")).ImportFlow }));

/** A drag of files that no part of the page has claimed for itself. */
const isOurs = (event: DragEvent) => !event.defaultPrevented && Boolean(event.dataTransfer?.types.includes("Files"));

function listenForDrops(setDragging: (dragging: boolean) => void): () => void {
  const listeners = new AbortController();
  const on = (type: "dragover" | "dragleave" | "drop", listener: (event: DragEvent) => void) =>
    window.addEventListener(type, listener, { signal: listeners.signal });
  on("dragover", (event) => {
    const ours = isOurs(event);
    setDragging(ours);
    if (ours) event.preventDefault();
  });
  on("dragleave", (event) => {
    if (!event.relatedTarget) setDragging(false);
  });
  on("drop", (event) => {
    setDragging(false);
    if (!isOurs(event) || !event.dataTransfer) return;
    event.preventDefault();
    openFiles(droppedFiles(event.dataTransfer));
  });
  return () => listeners.abort();
}

/** Takes files and folders dropped anywhere on the page. */
export function DropZone() {
  const [dragging, setDragging] = useState(false);
  const { files } = useImport();
  useEffect(() => listenForDrops(setDragging), []);
  return (
    <>
      {dragging && (
        <div className="pointer-events-none fixed inset-3 z-50 rounded-xl border-2 border-ink border-dashed bg-surface/90">
          <EmptyState icon={FileUp} title="Drop to open">
            Logs, traces and runs are judged and opened. Screenshots and scenarios go to the editor.
          </EmptyState>
        </div>
      )}
      <Suspense>
        {files && <ImportFlow files={files} onClose={() => useImport.setState({ files: undefined })} />}
      </Suspense>
    </>
  );
}
