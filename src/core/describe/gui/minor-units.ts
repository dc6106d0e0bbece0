import type { FormField } from "./evidence.ts";

const IN_MINOR_UNITS = /^(.{0,80}?(?:amount|total))_?(?:in_?)?(?:cents|pence|minor(?:_?units)?)\]?$/i;

/** `amount_cents=4820` is an amount of 48.20. */
export function inWholeUnits(field: FormField): FormField {
  const [, name] = IN_MINOR_UNITS.exec(field.name) ?? [];
  return name && /^\d+$/.test(field.value) ? { ...field, name, value: (Number(field.value) / 100).toFixed(2) } : field;
}
