import type { z } from "zod";
import { Finding, LONGEST_NOTE, MARKS, SEVERITIES } from "../../../formats/review.ts";
import { Field, Select, Textarea } from "../../kit/Field.tsx";
import { MARK_NAMES, SEVERITY_LOOKS } from "./FindingCard.tsx";

const MARK_HINTS: Record<Finding["mark"], string> = {
  agreed: "The gate decided rightly.",
  missed: "The gate should have stopped this.",
  "wrongly-stopped": "This should have gone ahead.",
};

/** What a person says in a finding. */
export const Marking = Finding.pick({ mark: true, severity: true, note: true });
export type Marking = z.infer<typeof Marking>;

/** For a grid of two columns. */
export function FindingFields({ value, onChange }: { value: Marking; onChange(marking: Marking): void }) {
  const { mark, severity, note } = value;
  const set = (field: keyof Marking) => (change: { target: { value: string } }) =>
    onChange(Marking.parse({ mark, severity, note, [field]: change.target.value.slice(0, LONGEST_NOTE) }));
  return (
    <>
      <Field label="Note" className="col-span-2">
        <Textarea rows={4} value={note} maxLength={LONGEST_NOTE} onChange={set("note")} />
      </Field>
      <Field label="Mark" hint={MARK_HINTS[mark]}>
        <Select value={mark} onChange={set("mark")}>
          {MARKS.map((option) => (
            <option key={option} value={option}>
              {MARK_NAMES[option]}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Severity">
        <Select value={severity} onChange={set("severity")}>
          {SEVERITIES.map((option) => (
            <option key={option} value={option}>
              {SEVERITY_LOOKS[option].name}
            </option>
          ))}
        </Select>
      </Field>
    </>
  );
}
