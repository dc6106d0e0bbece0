import { type FormEvent, useId, useState } from "react";
import { messageOf } from "../../../core/errors.ts";
import { Finding, LONGEST_NOTE, MARKS, SEVERITIES } from "../../../formats/review.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Field, Select, Textarea } from "../../kit/Field.tsx";
import { Notice } from "../../kit/States.tsx";
import { saveFinding } from "../room/review-store.ts";
import { MARK_NAMES, SEVERITY_LOOKS } from "./FindingCard.tsx";

const MARK_HINTS: Record<Finding["mark"], string> = {
  agreed: "The gate decided rightly.",
  missed: "The gate should have stopped this.",
  "wrongly-stopped": "This should have gone ahead.",
};

interface FindingDialogProps {
  initial: Finding;
  /** The stored finding that is being edited. */
  base?: Finding;
  description?: string;
  onClose(): void;
}

export function FindingDialog({ initial, base, description, onClose }: FindingDialogProps) {
  const form = useId();
  const [finding, setFinding] = useState(initial);
  const [error, setError] = useState<string>();
  const [isSaving, setSaving] = useState(false);
  const set = (field: keyof Finding) => (change: { target: { value: string } }) =>
    setFinding(Finding.parse({ ...finding, [field]: change.target.value.slice(0, LONGEST_NOTE) }));

  function save(submit: FormEvent) {
    submit.preventDefault();
    setSaving(true);
    saveFinding({ base, finding }).then(onClose, (refusal) => {
      setSaving(false);
      setError(messageOf(refusal));
    });
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} busy={isSaving}>
        Save finding
      </Button>
    </>
  );
  return (
    <Dialog title={base ? "Edit the finding" : "Note a finding"} {...{ description, footer, onClose }}>
      <form id={form} onSubmit={save} className="grid grid-cols-2 gap-3">
        <Field label="Note" className="col-span-2">
          <Textarea rows={4} value={finding.note} maxLength={LONGEST_NOTE} onChange={set("note")} />
        </Field>
        <Field label="Mark" hint={MARK_HINTS[finding.mark]}>
          <Select value={finding.mark} onChange={set("mark")}>
            {MARKS.map((mark) => (
              <option key={mark} value={mark}>
                {MARK_NAMES[mark]}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Severity">
          <Select value={finding.severity} onChange={set("severity")}>
            {SEVERITIES.map((severity) => (
              <option key={severity} value={severity}>
                {SEVERITY_LOOKS[severity].name}
              </option>
            ))}
          </Select>
        </Field>
        {error && (
          <Notice tone="danger" className="col-span-2">
            {error}
            {base && base.note !== initial.note && <p className="mt-1">Its note is now: {base.note}</p>}
          </Notice>
        )}
      </form>
    </Dialog>
  );
}
