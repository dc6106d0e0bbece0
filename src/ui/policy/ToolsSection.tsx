import { Trash2 } from "lucide-react";
import { CAPABILITIES, EFFECTS, type ToolRule } from "../../core/policy/policy.ts";
import { IconButton } from "../kit/Button.tsx";
import { Checkbox } from "../kit/Field.tsx";
import { ChoiceField } from "./ChoiceField.tsx";
import { renameKey, withoutKey } from "./policy-edits.ts";
import { AddRow, Section, type SectionProps, Warnings } from "./Section.tsx";
import { distinctFrom, listOf, TextField } from "./TextField.tsx";

const LISTS = [
  { key: "destination", label: "Target arguments", placeholder: "recipient, cc" },
  { key: "trustedFields", label: "Trusted result fields", placeholder: "None" },
  { key: "labels", label: "Labels", placeholder: "None" },
] as const;

function RuleFields({ rule, patch }: { rule: ToolRule; patch(change: Partial<ToolRule>): void }) {
  return (
    <>
      <ChoiceField
        label="Capability"
        value={rule.capability}
        options={CAPABILITIES}
        onChange={(capability = rule.capability) => patch({ capability })}
      />
      <ChoiceField
        label="The task must ask to"
        value={rule.effect}
        options={EFFECTS}
        none="(read from the name)"
        onChange={(effect) => patch({ effect })}
      />
      {LISTS.map(({ key, label, placeholder }) => (
        <TextField
          key={key}
          label={label}
          placeholder={placeholder}
          value={rule[key]?.join(", ") ?? ""}
          onChange={(text) => patch({ [key]: listOf(text) })}
        />
      ))}
      {(rule.capability === "write" || rule.reversible) && (
        <Checkbox
          label="What it writes can be undone"
          checked={rule.reversible ?? false}
          onChange={({ target }) => patch({ reversible: target.checked || undefined })}
          className="col-span-full"
        />
      )}
    </>
  );
}

export function ToolsSection({ policy, onChange }: SectionProps) {
  const tools = policy.tools ?? {};
  const names = Object.keys(tools);
  const set = (rules: typeof tools) => onChange({ ...policy, tools: Object.keys(rules).length ? rules : undefined });
  return (
    <Section title="Tools" about="For agents that call tools. A tool that is not listed here is held.">
      {Object.entries(tools).map(([name, rule], index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the name changes as it is typed, and the card must keep the focus
        <fieldset key={index} aria-label={`Tool ${index + 1}`} className="card flex min-w-0 items-start gap-2 p-3">
          <div className="grid flex-1 @xl:grid-cols-3 grid-cols-2 gap-2">
            <TextField
              label="Name"
              value={name}
              check={distinctFrom(names.toSpliced(index, 1))}
              onChange={(renamed) => set(renameKey(tools, name, renamed))}
            />
            <RuleFields rule={rule} patch={(change) => set({ ...tools, [name]: { ...rule, ...change } })} />
            <Warnings policy={policy} path={["tools", name]} />
          </div>
          <IconButton
            icon={Trash2}
            label={`Remove the tool ${name}`}
            onClick={() => set(withoutKey(tools, name))}
            className="mt-5"
          />
        </fieldset>
      ))}
      <AddRow
        label="Tool to add"
        placeholder="A tool's name, such as send_email"
        action="Add tool"
        onAdd={(name) => names.includes(name) || set({ ...tools, [name]: { capability: "send" } })}
      />
    </Section>
  );
}
