import type { DeciderChoice } from "../../models/availability.ts";
import type { DeciderSpec } from "../../models/spec.ts";
import { Field, Input } from "../kit/Field.tsx";
import { Notice } from "../kit/States.tsx";
import type { LocalModel } from "./use-local-model.ts";

type Location = Pick<DeciderSpec, "model" | "baseUrl">;

interface ModelFieldsProps {
  choice: DeciderChoice;
  value: Location;
  local?: LocalModel;
  onChange(change: Location): void;
}

/** Which model, and where it runs. There is no field for a key: keys stay in the server's environment. */
export function ModelFields({ choice, value, local, onChange }: ModelFieldsProps) {
  const { needsModel, defaultModel, baseUrl, hint } = choice;
  if (!needsModel && !defaultModel) return null;
  return (
    <>
      <Field
        label="Model"
        hint={local && "A hub name, or a folder on this computer."}
        className={local && "col-span-2"}
      >
        <Input
          required={needsModel}
          spellCheck={false}
          placeholder={defaultModel}
          value={value.model ?? ""}
          onChange={({ target }) => onChange({ model: target.value || undefined })}
        />
      </Field>
      {!local && (
        <Field label="Base URL">
          <Input
            type="url"
            placeholder={baseUrl}
            value={value.baseUrl ?? ""}
            onChange={({ target }) => onChange({ baseUrl: target.value || undefined })}
          />
        </Field>
      )}
      {hint && !value.baseUrl && <Notice className="col-span-2">{hint}</Notice>}
      {local && (
        <Notice tone={local.state === "unusable" ? "danger" : "neutral"} className="col-span-2">
          {local.message}
        </Notice>
      )}
    </>
  );
}
