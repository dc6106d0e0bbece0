import type { ReactNode } from "react";
import { Field, Select } from "../kit/Field.tsx";

interface ChoiceFieldProps<T extends string | number> {
  label: string;
  hint?: ReactNode;
  value: T | undefined;
  options: readonly T[];
  /** The name of choosing nothing. Without it, a choice is required. */
  none?: string;
  nameOf?(option: T): string;
  className?: string;
  onChange(value: T | undefined): void;
}

/** A select over typed values. A value from a file that is not among the options is still shown. */
export function ChoiceField<T extends string | number>(props: ChoiceFieldProps<T>) {
  const { label, hint, value, options, none, nameOf = String, className, onChange } = props;
  const shown = [...new Set(value === undefined ? options : [...options, value])];
  return (
    <Field label={label} hint={hint} className={className}>
      <Select
        value={value ?? ""}
        onChange={({ target }) => onChange(shown.find((option) => String(option) === target.value))}
      >
        {none !== undefined && <option value="">{none}</option>}
        {shown.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
