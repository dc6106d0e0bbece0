import { memo } from "react";
import { type Tab, Tabs } from "../../kit/Tabs.tsx";
import { Approval } from "../Approval.tsx";
import { selectedEvent, selectedStep, useInspector } from "../store.ts";
import { isStop } from "../timeline.ts";
import { EventLink } from "./EventLink.tsx";
import { EventPanel } from "./EventPanel.tsx";
import { ModelPanel } from "./ModelPanel.tsx";
import { Proposal } from "./Proposal.tsx";
import { RecordPanel } from "./RecordPanel.tsx";
import { StagesPanel } from "./StagesPanel.tsx";
import { VerdictPanel } from "./VerdictPanel.tsx";

/** Stands above the tabs, so that a hold can be answered whichever tab is open and whichever step is selected. */
function WaitingHold() {
  const live = useInspector((state) => state.source.live);
  const follow = useInspector((state) => state.follow);
  const selected = useInspector(selectedStep)?.event.id;
  const id = live?.pending.find((pending) => pending === selected) ?? live?.pending[0];
  const judgement = useInspector(({ timeline }) => timeline.stepOf.get(id ?? "")?.recorded?.judgement);
  const isOnShow = useInspector(({ selected, panel }) => selected === id && panel === "verdict");
  if (!live || !judgement) return null;
  return (
    <Approval
      key={judgement.id}
      judgement={judgement}
      place={!isOnShow && <EventLink id={judgement.id} />}
      answer={(approval) => live.answer(judgement.id, approval).then(follow)}
    />
  );
}

export const VerdictPane = memo(function VerdictPane({ panels = [] }: { panels?: Tab[] }) {
  const event = useInspector(selectedEvent);
  const step = useInspector(selectedStep);
  const panel = useInspector((state) => state.panel);
  const openPanel = useInspector((state) => state.openPanel);
  if (!event) return <p className="p-3 text-muted">Each action and the decision on it appear here.</p>;

  const action = event.screen ? undefined : step;
  const judgement = action?.judgement;
  const verdict = isStop(action) ? "Why stopped" : "Verdict";
  const tabs: Tab[] = [
    {
      id: "verdict",
      title: judgement ? verdict : "Taints",
      content:
        action && judgement ? <VerdictPanel step={action} judgement={judgement} /> : <EventPanel event={event} />,
    },
    {
      id: "stages",
      title: "Five stages",
      content: <StagesPanel event={action?.event ?? event} judgement={judgement} />,
    },
    { id: "model", title: "Model", content: <ModelPanel step={step} /> },
    { id: "record", title: "Record", content: <RecordPanel event={event} recorded={action?.recorded} /> },
  ];
  return (
    <section aria-label="Verdict" className="flex h-full flex-col">
      <Proposal event={action?.event ?? event} judgement={judgement} />
      <WaitingHold />
      <Tabs label="About this step" tabs={[...tabs, ...panels]} value={panel} onChange={openPanel} className="flex-1" />
    </section>
  );
});
