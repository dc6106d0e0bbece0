import { DEFENSE_NAMES, DEFENSES } from "../../../core/defenses.ts";
import { type Policy, policyHash } from "../../../core/policy/policy.ts";
import { useInspector } from "../../inspector/store.ts";
import { Collapsible, Section } from "../../inspector/verdict/Section.tsx";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import { PolicyEditor } from "../../policy/PolicyEditor.tsx";
import { RouteDrafts } from "../../policy/RouteDrafts.tsx";
import { useQuestions } from "../questions-store.ts";
import { useVary } from "./use-variation.ts";

export function Settings() {
  const run = useInspector((state) => state.timeline.run);
  const policy = useQuestions((state) => state.variation?.policy) ?? run.policy;
  const defense = useQuestions((state) => state.variation?.defense) ?? run.header.defense;
  const vary = useVary();
  const setPolicy = (edited: Policy) =>
    vary({ policy: policyHash(edited) === policyHash(run.policy) ? undefined : edited });
  return (
    <Section title="If the rules were different">
      <ChoiceField
        label="Defence"
        hint={`${DEFENSES[defense].summary}.`}
        value={defense}
        options={DEFENSE_NAMES}
        onChange={(chosen) => vary({ defense: chosen === run.header.defense ? undefined : chosen })}
      />
      <Collapsible summary="Policy: permissions, gates, scope, routes, labels">
        <PolicyEditor
          owner={`what-if ${run.header.id}`}
          policy={policy}
          onChange={setPolicy}
          drafts={
            run.header.world === "live" && <RouteDrafts events={run.events} policy={policy} onChange={setPolicy} />
          }
        />
      </Collapsible>
    </Section>
  );
}
