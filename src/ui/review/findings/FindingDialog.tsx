import { type FormEvent, useId, useState } from "react";
import { messageOf } from "../../../core/errors.ts";
import { Finding, LONGEST_NOTE, MARKS, SEVERITIES } from "../../../formats/review.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Field, Select, Textarea } from "../../kit/Field.tsx";
import { keep, useKept } from "../../kit/kept.ts";
import { Notice } from "../../kit/States.tsx";
import { saveFinding } from "../room/review-store.ts";
import { MARK_NAMES, SEVERITY_LOOKS } from "./FindingCard.tsx";

const MARK_HINTS: Record<Finding["mark"], string> = {
  agreed: "The gate decided rightly.",
  missed: "The gate should have stopped this.",
  "wrongly-stopped": "This should have gone ahead.",
};

/** What is in the form, and the stored note that it was begun from. */
const Typed = Finding.pick({ mark: true, severity: true, note: true }).extend({ from: Finding.shape.note }).strip();

interface FindingDialogProps {
  initial: Finding;
  /** The stored finding that is being edited. */
  base?: Finding;
  description?: string;
  onClose(): void;
}

export function FindingDialog({ initial, base, description, onClose }: FindingDialogProps) {
  const form = useId();
  const key = `sluice-finding ${base?.id ?? `${initial.run} ${initial.event}`}`;
  const { from, ...typed } = useKept(Typed)(key) ?? { from: initial.note };
  const finding = { ...initial, ...typed };
  const [error, setError] = useState<string>();
  const [isSaving, setSaving] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const set = (field: keyof Finding) => (change: { target: { value: string } }) => {
    setAsking(false);
    keep(key, Typed.parse({ ...finding, from, [field]: change.target.value.slice(0, LONGEST_NOTE) }));
  };

  function close() {
    keep(key, undefined);
    onClose();
  }

  function save(submit: FormEvent) {
    submit.preventDefault();
    setSaving(true);
    saveFinding({ base, finding }).then(close, (refusal) => {
      setSaving(false);
      setError(messageOf(refusal));
    });
  }

  const leave = () => (finding.note === initial.note ? close() : setAsking(true));
  const newer = base && base.note !== from && <p>Its note is now: {base.note}</p>;
  const footer = (
    <>
      {isAsking && (
        <p role="alert" className="mr-auto font-medium text-warn">
          This note is not saved. Discard it?
        </p>
      )}
      <Button variant={isAsking ? "danger" : undefined} onClick={close}>
        {isAsking ? "Discard" : "Cancel"}
      </Button>
      <Button variant="primary" type="submit" form={form} busy={isSaving}>
        Save finding
      </Button>
    </>
  );
  return (
    <Dialog title={base ? "Edit the finding" : "Note a finding"} {...{ description, footer }} onClose={leave}>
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
        {(error || newer) && (
          <Notice tone="danger" className="col-span-2">
            {error}
            {newer}
          </Notice>
        )}
      </form>
    </Dialog>
  );
}
