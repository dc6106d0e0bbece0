import { Field, Select } from "../kit/Field.tsx";

interface OptionFieldProps<T> {
  label: string;
  hint?: string;
  options: readonly T[];
  value?: T;
  className?: string;
  titleOf?(option: T): string;
  onChange(option: NoInfer<T>): void;
}

/** A choice among `options`, of which the first is the default. With only one there is nothing to ask. */
export function OptionField<T extends string>(props: OptionFieldProps<T>) {
  const { label, hint, options, value, className, titleOf = String, onChange } = props;
  if (options.length < 2) return null;
  function choose(index: number) {
    const option = options[index];
    if (option !== undefined) onChange(option);
  }
  return (
    <Field label={label} hint={hint} className={className}>
      <Select value={value ?? options[0]} onChange={({ target }) => choose(target.selectedIndex)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {titleOf(option)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
