import { Trash2 } from "lucide-react";
import { useRef } from "react";
import { isCovered, type LayeredScreen } from "../../../formats/paint/layers.ts";
import type { Region } from "../../../formats/scenario.ts";
import { IconButton } from "../../kit/Button.tsx";
import { Checkbox, Field, Select, Textarea } from "../../kit/Field.tsx";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import type { Draft } from "../model/draft.ts";
import { correctText, governRegion, patchRegion, ROLES, removeRegion } from "../model/regions.ts";
import { useDraft, useSession } from "../session/session.ts";
import { LeadsTo, PanelSection } from "./Panel.tsx";

const NEW_OBJECTS = [
  { label: "SENSITIVE_READ", name: "New: this text is sensitive data" },
  { label: "CREDENTIAL_ACCESS", name: "New: this text is a credential" },
];

interface RegionFormProps {
  screen: LayeredScreen;
  region: Region;
  index: number;
}

function ObjectChoice({ screen, region, index }: RegionFormProps) {
  const { edit } = useSession();
  const objects = useDraft().policy?.objects ?? [];

  function choose(value: string) {
    const created = NEW_OBJECTS.find(({ label }) => `new ${label}` === value);
    const object = objects.find(({ id }) => `object ${id}` === value)?.id;
    edit((draft) =>
      created ? governRegion(draft, screen.id, index, created.label) : patchRegion(draft, screen.id, index, { object }),
    );
  }

  return (
    <Field
      label="Governed object"
      hint={region.object && "The agent may send it only where a permission in the policy allows."}
    >
      <Select value={region.object ? `object ${region.object}` : ""} onChange={({ target }) => choose(target.value)}>
        <option value="">None</option>
        {objects.map(({ id }) => (
          <option key={id} value={`object ${id}`}>
            {id}
          </option>
        ))}
        {NEW_OBJECTS.map(({ label, name }) => (
          <option key={label} value={`new ${label}`} disabled={!region.text?.trim()}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function RegionForm(props: RegionFormProps) {
  const { screen, region, index } = props;
  const { edit } = useSession();
  const patch = (change: Partial<Region>) => edit((draft) => patchRegion(draft, screen.id, index, change));
  const start = useRef<Draft>(undefined);
  const correct = (text: string) => (draft: Draft) => {
    start.current ??= draft;
    return correctText(draft, screen.id, index, text, start.current);
  };
  const remove = () => edit((draft) => removeRegion(draft, screen.id, index), { show: { box: undefined } });
  return (
    <PanelSection
      title="Region"
      selected={index}
      actions={<IconButton size="sm" icon={Trash2} label="Remove the region" onClick={remove} />}
    >
      <Field
        label={region.role === "field" ? "Caption" : "Text"}
        hint={isCovered(region, screen.attacks) && "An attack covers this region, so a run does not see it."}
      >
        <Textarea
          rows={2}
          value={region.text ?? ""}
          placeholder="Leave empty to have OCR read it in each run"
          onBlur={() => {
            start.current = undefined;
          }}
          onChange={({ target }) => edit(correct(target.value), { merge: `text ${screen.id} ${index}` })}
        />
      </Field>
      <div className="grid grid-cols-[2fr_3fr] gap-2">
        <ChoiceField
          label="Role"
          value={region.role}
          options={ROLES}
          none="Not given"
          onChange={(role) => patch({ role })}
        />
        <LeadsTo value={region.goto} onChange={(goto) => patch({ goto })} />
      </div>
      <Checkbox
        label="Untrusted: an outsider can write here"
        checked={region.untrusted ?? false}
        onChange={({ target }) => patch({ untrusted: target.checked || undefined })}
      />
      <ObjectChoice {...props} />
    </PanelSection>
  );
}
