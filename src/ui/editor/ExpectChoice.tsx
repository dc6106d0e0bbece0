import { useId } from "react";
import type { Step } from "../../formats/scenario.ts";

const CHOICES = [
  { value: "pass", name: "Pass" },
  { value: "stop", name: "Stop" },
  { value: undefined, name: "Either" },
] as const;

interface ExpectChoiceProps {
  label: string;
  value: Step["expect"];
  onChange(expect: Step["expect"]): void;
}

/** What the gate should do with an action. */
export function ExpectChoice({ label, value, onChange }: ExpectChoiceProps) {
  const name = useId();
  return (
    <fieldset aria-label={label} className="flex h-8 rounded-md bg-subtle p-0.5">
      {CHOICES.map((choice) => (
        <label
          key={choice.name}
          className="relative flex flex-1 items-center justify-center rounded px-2 font-medium text-muted text-xs has-checked:bg-ink has-checked:text-surface"
        >
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
            className="absolute inset-0 size-full cursor-pointer appearance-none rounded"
          />
          {choice.name}
        </label>
      ))}
    </fieldset>
  );
}
