import { Checkbox } from "../kit/Field.tsx";
import type { SectionProps } from "./Section.tsx";

export function ReadOnlySwitch({ policy, onChange }: SectionProps) {
  return (
    <Checkbox
      label={
        <span>
          <span className="font-semibold">Read-only</span>
          <span className="text-muted text-xs">: block every action that would change or send something</span>
        </span>
      }
      checked={policy.readOnly ?? false}
      onChange={({ target }) => onChange({ ...policy, readOnly: target.checked || undefined })}
    />
  );
}
