import { Plus } from "lucide-react";
import { create, type StoreApi } from "zustand";
import type { Finding } from "../../../formats/review.ts";
import { type InspectorState, selectedStep, useInspector, useInspectorStore } from "../../inspector/store.ts";
import { Button } from "../../kit/Button.tsx";
import { Notice } from "../../kit/States.tsx";
import type { Tab } from "../../kit/Tabs.tsx";
import { stepName } from "../room/place.ts";
import { useReview } from "../room/review-store.ts";
import { EditableFinding } from "./EditableFinding.tsx";
import { FindingDialog } from "./FindingDialog.tsx";
import { StepLink } from "./StepLink.tsx";

const PANEL = "findings";

const useDraft = create<{ draft?: Finding }>(() => ({}));

/** Opens the form for a new finding on the selected step. */
export function noteFinding(store: StoreApi<InspectorState>): void {
  const state = store.getState();
  const event = selectedStep(state)?.event.id ?? state.selected;
  if (event === undefined) return;
  state.openPanel(PANEL);
  const place = { id: crypto.randomUUID(), run: state.timeline.run.header.id, event };
  const draft = { mark: "agreed", severity: "medium", note: "", createdAt: new Date().toISOString() } as const;
  useDraft.setState({ draft: { ...place, ...draft } });
}

function FindingsPanel() {
  const store = useInspectorStore();
  const timeline = useInspector((state) => state.timeline);
  const { review, error } = useReview();
  const { draft } = useDraft();
  const { id } = timeline.run.header;
  const positionOf = ({ event }: Finding) => timeline.order.get(event) ?? 0;
  const findings = review?.findings.filter(({ run }) => run === id).sort((a, b) => positionOf(a) - positionOf(b));
  return (
    <div className="flex flex-col gap-2 p-3">
      <Button icon={Plus} onClick={() => noteFinding(store)}>
        Note a finding on this step
      </Button>
      {error && <Notice tone="danger">{error}</Notice>}
      {findings?.length === 0 && (
        <p className="text-muted">
          Say whether the gate was right, missed something or stopped an honest step. A finding can become a regression
          test, and travels with the run when you hand it over.
        </p>
      )}
      {findings?.map((finding) => (
        <EditableFinding key={finding.id} finding={finding} place={<StepLink event={finding.event} />} />
      ))}
      {draft?.run === id && (
        <FindingDialog
          initial={draft}
          description={stepName(timeline, draft.event)}
          onClose={() => useDraft.setState({ draft: undefined })}
        />
      )}
    </div>
  );
}

export const FINDINGS_PANELS: Tab[] = [{ id: PANEL, title: "Findings", content: <FindingsPanel /> }];
