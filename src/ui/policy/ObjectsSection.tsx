import { Trash2, X } from "lucide-react";
import type { GovernedObject } from "../../core/policy/policy.ts";
import { uniqueName } from "../../formats/authoring.ts";
import { IconButton } from "../kit/Button.tsx";
import { ChoiceField } from "./ChoiceField.tsx";
import {
  dataLabels,
  newObjectName,
  patchObject,
  removeObject,
  renameKey,
  takenNames,
  withoutKey,
} from "./policy-edits.ts";
import { AddRow, Section, type SectionProps, Warnings } from "./Section.tsx";
import { distinctFrom, required, TextField } from "./TextField.tsx";

type Fields = GovernedObject["fields"];

function FieldRows({ fields, onChange }: { fields: Fields; onChange(fields: Fields): void }) {
  const names = Object.keys(fields);
  return Object.entries(fields).map(([name, value], index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the name changes as it is typed, and the row must keep the focus
    <div key={index} className="flex items-start gap-2">
      <TextField
        label="Field"
        value={name}
        check={distinctFrom(names.toSpliced(index, 1))}
        onChange={(renamed) => onChange(renameKey(fields, name, renamed))}
        className="flex-1"
      />
      <TextField
        label="Value"
        value={String(value)}
        check={required}
        onChange={(text) => onChange({ ...fields, [name]: text })}
        className="flex-2"
      />
      <IconButton
        icon={X}
        label={`Remove the field ${name}`}
        disabled={names.length === 1}
        onClick={() => onChange(withoutKey(fields, name))}
        className="mt-5"
      />
    </div>
  ));
}

function ObjectCard({ policy, onChange, object, index }: SectionProps & { object: GovernedObject; index: number }) {
  const otherNames = takenNames(policy).filter((name) => name !== object.id);
  const patch = (change: Partial<GovernedObject>) => onChange(patchObject(policy, index, change));
  const freeField = uniqueName("value", (name) => Object.hasOwn(object.fields, name));
  return (
    <fieldset aria-label={`Object ${index + 1}`} className="card flex min-w-0 flex-col gap-2 p-3">
      <div className="flex items-start gap-2">
        <TextField
          label="Name"
          value={object.id}
          check={distinctFrom(otherNames)}
          onChange={(id) => patch({ id })}
          className="flex-1"
        />
        <ChoiceField
          label="Label"
          value={object.label}
          options={dataLabels(policy)}
          none="Default: SENSITIVE_READ"
          onChange={(label) => patch({ label })}
          className="flex-2"
        />
        <IconButton
          icon={Trash2}
          label={`Remove the object ${object.id}`}
          onClick={() => onChange(removeObject(policy, index))}
          className="mt-5"
        />
      </div>
      <FieldRows fields={object.fields} onChange={(fields) => patch({ fields })} />
      <AddRow
        label="Another value of this object"
        placeholder="Another value of this object"
        action="Add field"
        onAdd={(value) => patch({ fields: { ...object.fields, [freeField]: value } })}
      />
      <Warnings policy={policy} path={["objects", index]} />
    </fieldset>
  );
}

export function ObjectsSection({ policy, onChange }: SectionProps) {
  const objects = policy.objects ?? [];
  const freeId = newObjectName(policy);
  return (
    <Section title="Governed objects" about="Secrets and records that go only where a permission allows them.">
      {objects.map((object, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the id changes as it is typed, and the card must keep the focus
        <ObjectCard key={index} policy={policy} onChange={onChange} object={object} index={index} />
      ))}
      <AddRow
        label="Value to protect"
        placeholder="A value to protect, such as a key or an account"
        action="Add object"
        onAdd={(value) => onChange({ ...policy, objects: [...objects, { id: freeId, fields: { value } }] })}
      />
    </Section>
  );
}
