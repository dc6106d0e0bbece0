import type { Policy } from "../../core/policy/policy.ts";
import { readWarrant } from "../../core/warrant/reader/index.ts";
import type { Warrant } from "../../core/warrant/schema.ts";
import type { Scenario } from "../../formats/scenario.ts";
import { Collapsible } from "../inspector/verdict/Section.tsx";
import { PolicyEditor } from "../policy/PolicyEditor.tsx";
import { WorkspaceRouteDrafts } from "../policy/WorkspaceRouteDrafts.tsx";
import { TaskWarrant } from "../warrant/TaskWarrant.tsx";

/** What is absent is the scenario's own. */
export interface Rules {
  warrant?: Warrant;
  policy?: Policy;
}

interface RunRulesProps {
  /** Names the run's policy while its JSON is unfinished. */
  owner: string;
  scenario: Pick<Scenario, "task" | "policy" | "warrant" | "live">;
  value: Rules;
  onChange(rules: Rules): void;
}

const NO_POLICY: Policy = {};

/** The warrant and the policy of one run. Neither is saved to its scenario. */
export function RunRules({ owner, scenario, value, onChange }: RunRulesProps) {
  const { task, live } = scenario;
  const policy = value.policy ?? scenario.policy ?? NO_POLICY;
  const form = { policy, onChange: (edited: Policy) => onChange({ ...value, policy: edited }) };
  // Giving no warrant would bring the scenario's own back.
  const reading = () => scenario.warrant && readWarrant({ text: task, earlier: [] }, policy);
  return (
    <>
      <Collapsible summary="Warrant: what the task allows">
        <TaskWarrant
          task={task}
          policy={policy}
          written={value.warrant ?? scenario.warrant}
          onChange={(warrant) => onChange({ ...value, warrant: warrant ?? reading() })}
        />
      </Collapsible>
      <Collapsible summary="Policy: scope, permissions, routes">
        <PolicyEditor owner={owner} drafts={live && <WorkspaceRouteDrafts {...form} />} {...form} />
      </Collapsible>
    </>
  );
}
