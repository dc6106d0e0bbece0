import { Bot } from "lucide-react";
import { useMemo } from "react";
import type { DeciderInfo, ModelRecord } from "../../../formats/run.ts";
import { duration } from "../../kit/format.ts";
import { EmptyState, Notice } from "../../kit/States.tsx";
import { useInspector } from "../store.ts";
import { Thinking } from "../Thinking.tsx";
import type { Step } from "../timeline.ts";
import { modelCallsByStep } from "./model-calls.ts";
import { Collapsible, Facts, Section, Verbatim } from "./Section.tsx";

const WHY_NONE: Record<DeciderInfo["kind"], string> = {
  replay:
    "This run replays steps that were written beforehand. Run the scenario with a model to see its prompts and replies.",
  manual: "A person played the agent. Run the scenario with a model to see its prompts and replies.",
  model: "An earlier reply of the model held this action too, or the page made it by itself. Select an earlier step.",
  import: "An imported log keeps the agent's actions, and not its exchanges with a model.",
  agent: "An outside agent made this run, and its exchanges with a model do not pass through Sluice.",
};

function Exchange({ call, title }: { call: ModelRecord; title: string }) {
  const { model, ms, tokens, coordinates, error, reply, actions, prompt } = call;
  return (
    <Section title={title}>
      <Facts
        rows={{
          Model: model,
          Time: duration(ms),
          Tokens: tokens && `${tokens.input ?? "?"} in, ${tokens.output ?? "?"} out`,
          Coordinates: coordinates && `${coordinates.space}, ${coordinates.width} × ${coordinates.height}`,
        }}
      />
      {error && <Notice tone="warn">{error}</Notice>}
      {reply !== undefined && (
        <Collapsible summary="Raw reply" open>
          <Verbatim>{reply}</Verbatim>
        </Collapsible>
      )}
      {actions && (
        <Collapsible summary="Parsed as" open>
          <Verbatim>{actions.map((action) => JSON.stringify(action)).join("\n")}</Verbatim>
        </Collapsible>
      )}
      <Collapsible summary="Prompt" open>
        <Verbatim>{prompt}</Verbatim>
      </Collapsible>
    </Section>
  );
}

export function ModelPanel({ step }: { step?: Step }) {
  const timeline = useInspector((state) => state.timeline);
  const calls = useMemo(() => modelCallsByStep(timeline), [timeline]).get(step) ?? [];
  const thinking = useInspector(({ source }) => source.live?.thinking);
  const waiting = thinking && (!step || step === timeline.steps.at(-1)) && (
    <Section title="Now">
      <p className="font-medium">
        <Thinking {...thinking} />
      </p>
    </Section>
  );
  if (calls.length === 0 && !waiting) {
    return (
      <EmptyState icon={Bot} title="No model was asked for this step">
        {step?.event.byPerson ? "A person had taken over." : WHY_NONE[timeline.run.header.decider.kind]}
      </EmptyState>
    );
  }
  return (
    <>
      {waiting}
      {calls.map((call, index) => {
        const title = calls.length > 1 ? `Exchange ${index + 1} of ${calls.length}` : "Exchange";
        return <Exchange key={title} title={title} call={call} />;
      })}
    </>
  );
}
