import { selectedStep, useInspector } from "../../inspector/store.ts";
import { isStop } from "../../inspector/timeline.ts";
import { Section } from "../../inspector/verdict/Section.tsx";
import { useQuestions } from "../questions-store.ts";
import { ChangedDecisions } from "./ChangedDecisions.tsx";
import { NarrowestRelease } from "./NarrowestRelease.tsx";
import { Settings } from "./Settings.tsx";
import { Strikes } from "./Strikes.tsx";
import { Warrants } from "./Warrants.tsx";

export function WhatIfPanel() {
  const step = useInspector(selectedStep);
  const server = useQuestions((state) => state.server);
  return (
    <>
      <ChangedDecisions />
      {step && isStop(step) && <NarrowestRelease key={step.event.id} action={step.event.id} />}
      <Section title="If the user had allowed something else">
        <Warrants />
      </Section>
      <Strikes />
      {server && <server.StepActions />}
      <Settings />
    </>
  );
}
