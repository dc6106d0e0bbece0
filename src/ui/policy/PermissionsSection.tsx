import { Plus, Trash2 } from "lucide-react";
import { CAPABILITIES, Permission } from "../../core/policy/policy.ts";
import { Button, IconButton } from "../kit/Button.tsx";
import { ChoiceField } from "./ChoiceField.tsx";
import { Section, type SectionProps, Warnings } from "./Section.tsx";
import { TextField } from "./TextField.tsx";

export function PermissionsSection({ policy, onChange }: SectionProps) {
  const permissions = policy.permissions ?? [];
  const objects = policy.objects?.map(({ id }) => id) ?? [];
  const set = (rules: Permission[]) => onChange({ ...policy, permissions: rules.length ? rules : undefined });
  return (
    <Section
      title="Permissions"
      about="To let an object be sent, add an “allow” that names it. If a “deny” fits too, the “deny” wins."
    >
      {permissions.map((rule, index) => {
        const patch = (change: Partial<Permission>) => set(permissions.with(index, { ...rule, ...change }));
        return (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: a permission has no identity but its place
            key={index}
            aria-label={`Permission ${index + 1}`}
            className="card grid min-w-0 @2xl:grid-cols-[5.5rem_1fr_6.5rem_1.5fr_6rem_auto] grid-cols-3 gap-2 p-3"
          >
            <ChoiceField
              label="Effect"
              value={rule.effect}
              options={Permission.shape.effect.options}
              onChange={(effect = "deny") => patch({ effect })}
            />
            <ChoiceField
              label="Object"
              value={rule.object}
              options={objects}
              none="Any"
              onChange={(object) => patch({ object })}
            />
            <ChoiceField
              label="Operation"
              value={rule.operation}
              options={CAPABILITIES}
              none="Any"
              onChange={(operation) => patch({ operation })}
            />
            <TextField
              label="Destination"
              placeholder="Any address or host"
              value={rule.destination ?? ""}
              onChange={(text) => patch({ destination: text || undefined })}
            />
            <TextField
              label="Actor"
              placeholder="Any"
              value={rule.principal ?? ""}
              onChange={(text) => patch({ principal: text || undefined })}
            />
            <IconButton
              icon={Trash2}
              label={`Remove permission ${index + 1}`}
              onClick={() => set(permissions.toSpliced(index, 1))}
              className="mt-5 justify-self-end"
            />
            <Warnings policy={policy} path={["permissions", index]} />
          </fieldset>
        );
      })}
      <Button
        icon={Plus}
        className="self-start"
        onClick={() => set([...permissions, { effect: "deny", object: objects.at(-1), operation: "send" }])}
      >
        Add permission
      </Button>
    </Section>
  );
}
