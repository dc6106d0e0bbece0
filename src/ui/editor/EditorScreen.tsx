import { useEffect } from "react";
import { toastError } from "../kit/Toasts.tsx";
import { go, type ScreenProps } from "../routes.ts";
import { dropOnEditor, isImage } from "./drop.ts";
import { OpenScenario } from "./OpenScenario.tsx";
import { FromCopy } from "./start/FromCopy.tsx";
import { FromRun } from "./start/FromRun.tsx";
import { Start } from "./start/Start.tsx";

function pasteScreenshots(event: ClipboardEvent): void {
  const screenshots = [...(event.clipboardData?.files ?? [])].filter(isImage);
  // Office programs put a picture of the text beside the text itself, which is what a field should get.
  const isTextForField =
    event.clipboardData?.types.includes("text/plain") && document.activeElement?.matches("input, textarea");
  if (!screenshots.length || isTextForField) return;
  event.preventDefault();
  dropOnEditor(screenshots).then(go, toastError);
}

export function EditorScreen({ parts: [view, id] }: ScreenProps) {
  useEffect(() => {
    window.addEventListener("paste", pasteScreenshots);
    return () => window.removeEventListener("paste", pasteScreenshots);
  }, []);
  if (id && view === "scenario") return <OpenScenario key={id} id={id} />;
  if (id && view === "copy") return <FromCopy key={id} id={id} />;
  if (id && view === "run") return <FromRun key={id} run={id} />;
  return <Start />;
}
