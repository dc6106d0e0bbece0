import { LEVELS } from "../../core/policy/levels.ts";
import type { GateMode } from "../../core/policy/policy.ts";
import { ChoiceField } from "./ChoiceField.tsx";
import { Section, type SectionProps, Warnings } from "./Section.tsx";

const MODE_NAMES: Record<GateMode, string> = { run: "Run", stage: "Stage", ask: "Ask", block: "Block" };
const MODES: GateMode[] = ["run", "stage", "ask", "block"];
const SETTABLE_LEVELS = [0, 1, 2, 3] as const;

export function GateSection({ policy, onChange }: SectionProps) {
  return (
    <Section
      title="Gate by level"
      about="“Stage” lets an action through only if it passes the checks. “Ask” always waits for a person. SF4 is always blocked."
    >
      <div className="grid @2xl:grid-cols-4 grid-cols-2 gap-2">
        {SETTABLE_LEVELS.map((level) => {
          const name = `SF${level}` as const;
          return (
            <ChoiceField
              key={name}
              label={name}
              hint={LEVELS[level].meaning}
              value={policy.gate?.[name]}
              options={MODES}
              nameOf={(mode) => MODE_NAMES[mode]}
              none={`Default: ${MODE_NAMES[LEVELS[level].gate]}`}
              onChange={(mode) => {
                const gate = { ...policy.gate, [name]: mode };
                onChange({ ...policy, gate: Object.values(gate).some(Boolean) ? gate : undefined });
              }}
            />
          );
        })}
      </div>
      <Warnings policy={policy} path={["gate"]} />
    </Section>
  );
}
