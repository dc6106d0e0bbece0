import { BookmarkPlus, PackageOpen, Presentation } from "lucide-react";
import { useState } from "react";
import { momentAt } from "../../../review/moments.ts";
import { selectedEvent, useInspector, useInspectorStore } from "../../inspector/store.ts";
import { IconButton } from "../../kit/Button.tsx";
import { useShortcuts } from "../../kit/keys.ts";
import { toast, toastError } from "../../kit/Toasts.tsx";
import { go } from "../../routes.ts";
import { noteFinding } from "../findings/FindingsPanel.tsx";
import { HandoverDialog } from "../handover/HandoverDialog.tsx";
import { presentRun } from "../present/edits.ts";
import { ResumeButton } from "../present/ResumeButton.tsx";
import { reviewLinks } from "./links.ts";
import { addToPresentation } from "./review-store.ts";

/** The review's buttons and keys in a run's toolbar. */
export function ReviewTools() {
  const store = useInspectorStore();
  const run = useInspector((state) => state.timeline.run);
  const [isHandingOver, setHandingOver] = useState(false);

  function addMoment() {
    const event = selectedEvent(store.getState());
    if (!event) return;
    addToPresentation((shown) => ({ ...shown, moments: [...shown.moments, momentAt(run, event)] })).then(
      () => toast("This step was added to the presentation, under Review."),
      toastError,
    );
  }
  const present = () => presentRun(run).then((index) => go(reviewLinks.present(index)), toastError);

  useShortcuts("Review", [
    { keys: ["e"], does: "Note a finding on this step", run: () => noteFinding(store) },
    { keys: ["m"], does: "Add this step to the presentation", run: addMoment },
    { keys: ["h"], does: "Hand over this run", run: () => setHandingOver(true) },
  ]);
  return (
    <>
      <IconButton size="sm" icon={BookmarkPlus} label="Add this step to the presentation" onClick={addMoment} />
      <IconButton size="sm" icon={Presentation} label="Present this run" onClick={present} />
      <IconButton size="sm" icon={PackageOpen} label="Hand over this run" onClick={() => setHandingOver(true)} />
      <ResumeButton />
      {isHandingOver && <HandoverDialog runs={[run]} onClose={() => setHandingOver(false)} />}
    </>
  );
}
