import { type FormEvent, useId, useState } from "react";
import { messageOf } from "../../../core/errors.ts";
import { Finding } from "../../../formats/review.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { keep, useKept } from "../../kit/kept.ts";
import { Notice } from "../../kit/States.tsx";
import { saveFinding } from "../room/review-store.ts";
import { FindingFields, Marking } from "./FindingFields.tsx";

/** What is in the form, and the stored note that it was begun from. */
const Typed = Marking.extend({ from: Finding.shape.note }).strip();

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
  function change(marking: Marking) {
    setAsking(false);
    keep(key, { ...marking, from });
  }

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
        <FindingFields value={finding} onChange={change} />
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
