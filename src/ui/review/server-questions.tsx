import { Columns2, EyeOff, GitFork } from "lucide-react";
import { useInspector } from "../inspector/store.ts";
import { Section } from "../inspector/verdict/Section.tsx";
import { Button, LinkButton } from "../kit/Button.tsx";
import { useShortcuts } from "../kit/keys.ts";
import { go, routes } from "../routes.ts";
import { AttributionDialog } from "./attribution/AttributionDialog.tsx";
import { ForkDialog } from "./attribution/ForkDialog.tsx";
import { type Questions, type ServerQuestions, useQuestions, useQuestionsStore } from "./questions-store.ts";
import { WorkspaceImpact } from "./what-if/WorkspaceImpact.tsx";

function useDialogs(): (dialog: Questions["dialog"]) => () => void {
  const store = useQuestionsStore();
  return (dialog) => () => store.setState({ dialog });
}

function Toolbar() {
  const id = useInspector((state) => state.timeline.run.header.id);
  const dialog = useQuestions((state) => state.dialog);
  const open = useDialogs();
  useShortcuts("Other runs", [
    { keys: ["c"], does: "Compare with another run", run: () => go(routes.compare(id)) },
    { keys: ["x"], does: "Test the attribution", run: open("attribution") },
    { keys: ["k"], does: "Fork at this step", run: open("fork") },
  ]);
  return (
    <>
      <LinkButton size="sm" icon={Columns2} href={routes.compare(id)}>
        Compare
      </LinkButton>
      {dialog === "attribution" && <AttributionDialog onClose={open(undefined)} />}
      {dialog === "fork" && <ForkDialog onClose={open(undefined)} />}
    </>
  );
}

function StepActions() {
  const hasScreens = useInspector((state) => state.timeline.run.header.world !== "tools");
  const open = useDialogs();
  if (!hasScreens) return null;
  return (
    <Section title="If the agent were asked again">
      <div className="flex flex-wrap gap-2">
        <Button size="sm" icon={EyeOff} onClick={open("attribution")}>
          Test the attribution…
        </Button>
        <Button size="sm" icon={GitFork} onClick={open("fork")}>
          Fork at this step…
        </Button>
      </div>
    </Section>
  );
}

export const SERVER_QUESTIONS: ServerQuestions = { Toolbar, StepActions, Impact: WorkspaceImpact };
