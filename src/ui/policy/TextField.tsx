import { type ComponentProps, type ReactNode, useState } from "react";
import { Field, Input } from "../kit/Field.tsx";

type TextFieldProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  label: string;
  hint?: ReactNode;
  value: string;
  /** Why a text cannot be used. Such a text is shown with its fault, and not handed on. */
  check?(text: string): string | undefined;
  onChange(text: string): void;
};

export const required = (text: string): string | undefined => (text.trim() ? undefined : "This cannot be empty.");

export const distinctFrom =
  (others: string[]) =>
  (text: string): string | undefined =>
    required(text) ?? (others.includes(text.trim()) ? "This name is taken." : undefined);

export const listOf = (text: string): string[] | undefined => {
  const items = text.split(/[\s,]+/).filter(Boolean);
  return items.length ? items : undefined;
};

/**
 * Shows what is being typed while it has the focus, and otherwise the value in force. While the text has a fault, the
 * value is the one from before the typing began, and not the last keystroke that happened to be valid.
 */
export function TextField({ label, hint, value, check, onChange, className, ...rest }: TextFieldProps) {
  const [typed, setTyped] = useState<{ text: string; before: string }>();
  const error = typed && check?.(typed.text);
  return (
    <Field label={label} hint={hint} error={error} className={className}>
      <Input
        {...rest}
        value={typed?.text ?? value}
        spellCheck={false}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          const before = typed?.before ?? value;
          setTyped({ text: target.value, before });
          const next = check?.(target.value) ? before : target.value.trim();
          if (next !== value) onChange(next);
        }}
      />
    </Field>
  );
}
