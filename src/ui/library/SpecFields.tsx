import type { DeciderChoice } from "../../models/availability.ts";
import type { CoordinateSpace, DeciderSpec, ModelSpec, ProviderName } from "../../models/spec.ts";
import { ModelFields } from "./ModelFields.tsx";
import { OptionField } from "./OptionField.tsx";
import type { LocalModel } from "./use-local-model.ts";

const SPACES: Record<CoordinateSpace, string> = {
  pixels: "Pixels of the image",
  "grid-1000": "A grid from 0 to 1000",
  resized: "Pixels, resized to multiples of 28",
  label: "None: it names a control",
};

const READERS: (ProviderName | "none")[] = ["none", "local", "openai", "anthropic"];

interface SpecFieldsProps<Spec> {
  choices: DeciderChoice[];
  value: Spec;
  local?: LocalModel;
  onChange(spec: Spec): void;
}

export function DeciderFields({ choices, value, local, onChange }: SpecFieldsProps<DeciderSpec>) {
  const choiceOf = (wanted: string) => choices.find(({ name }) => name === wanted);
  const choice = choiceOf(value.name);
  if (!choice) return null;
  return (
    <fieldset aria-label="Agent" className="grid grid-cols-2 gap-3">
      <OptionField
        label="Decider"
        hint={choice.summary}
        className="col-span-2"
        options={choices.map(({ name }) => name)}
        titleOf={(name) => choiceOf(name)?.title ?? name}
        value={value.name}
        onChange={(name) => onChange({ name })}
      />
      <ModelFields
        choice={choice}
        value={value}
        local={local}
        onChange={(change) => onChange({ ...value, ...change })}
      />
      <OptionField
        label="Coordinate space"
        className="col-span-2"
        options={choice.coordinates}
        titleOf={(space) => SPACES[space]}
        value={value.coordinates}
        onChange={(coordinates) => onChange({ ...value, coordinates })}
      />
      <OptionField
        label="Computer tool"
        options={choice.tools}
        value={value.tool}
        onChange={(tool) => onChange({ ...value, tool })}
      />
    </fieldset>
  );
}

export function ReaderFields({ choices, value, local, onChange }: SpecFieldsProps<ModelSpec | undefined>) {
  const choiceOf = (wanted?: string) => choices.find(({ name }) => name === wanted);
  const choice = choiceOf(value?.name);
  return (
    <fieldset aria-label="Labels" className="grid grid-cols-2 gap-3">
      <OptionField
        label="Defence-side model"
        hint="It can add labels, and can never release an action."
        className="col-span-2"
        options={READERS}
        titleOf={(name) => choiceOf(name)?.title ?? "None: patterns only"}
        value={value?.name}
        onChange={(name) => onChange(name === "none" ? undefined : { name })}
      />
      {choice && value && (
        <ModelFields
          choice={choice}
          value={value}
          local={local}
          onChange={(change) => onChange({ ...value, ...change })}
        />
      )}
    </fieldset>
  );
}
