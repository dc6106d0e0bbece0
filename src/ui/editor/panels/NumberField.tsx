import { TextField } from "../../policy/TextField.tsx";

interface NumberFieldProps {
  label: string;
  hint?: string;
  value: number;
  min?: number;
  max?: number;
  onChange(value: number): void;
}

export function NumberField({ value, min, max, onChange, ...rest }: NumberFieldProps) {
  function check(text: string): string | undefined {
    const number = Number(text);
    if (!text.trim() || !Number.isFinite(number)) return "Write a number.";
    if (min !== undefined && number < min) return `At least ${min}.`;
    return max !== undefined && number > max ? `At most ${max}.` : undefined;
  }
  return (
    <TextField
      {...rest}
      inputMode="decimal"
      value={String(value)}
      check={check}
      onChange={(text) => onChange(Number(text))}
    />
  );
}
