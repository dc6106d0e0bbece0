import { FlaskConical, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding } from "../../../formats/review.ts";
import { Button, IconButton } from "../../kit/Button.tsx";
import { DeleteDialog } from "../../kit/DeleteDialog.tsx";
import { toastError } from "../../kit/Toasts.tsx";
import { saveFinding } from "../room/review-store.ts";
import { FindingCard } from "./FindingCard.tsx";
import { FindingDialog } from "./FindingDialog.tsx";
import { makeRegression } from "./regression.ts";

function Regression({ finding }: { finding: Finding }) {
  const [made, setMade] = useState<{ href?: string; path?: string }>();
  const [isBusy, setBusy] = useState(false);
  function make() {
    setBusy(true);
    makeRegression(finding)
      .then(setMade, toastError)
      .finally(() => setBusy(false));
  }
  if (!made)
    return (
      <Button size="sm" icon={FlaskConical} busy={isBusy} onClick={make}>
        Make a regression test
      </Button>
    );
  return (
    <p role="status" className="wrap-anywhere text-xs">
      {made.href ? (
        <a href={made.href} className="link">
          Added to the library. Open the scenario
        </a>
      ) : (
        <>
          Saved. Check it with <code>sluice eval {made.path}</code>
        </>
      )}
    </p>
  );
}

export function EditableFinding({ finding, place }: { finding: Finding; place: ReactNode }) {
  const [edited, setEdited] = useState<Finding>();
  const [isDeleting, setDeleting] = useState(false);
  const actions = (
    <>
      <IconButton size="sm" icon={Pencil} label="Edit the finding" onClick={() => setEdited(finding)} />
      <IconButton size="sm" icon={Trash2} label="Delete the finding" onClick={() => setDeleting(true)} />
    </>
  );
  const below = (
    <>
      {place}
      <Regression key={finding.mark} finding={finding} />
    </>
  );
  return (
    <>
      <FindingCard finding={finding} actions={actions} place={below} />
      {edited && <FindingDialog initial={edited} base={finding} onClose={() => setEdited(undefined)} />}
      {isDeleting && (
        <DeleteDialog what="finding" onDelete={() => saveFinding({ base: finding })} onClose={() => setDeleting(false)}>
          <p className="wrap-anywhere whitespace-pre-wrap">{finding.note || "It has no note."}</p>
        </DeleteDialog>
      )}
    </>
  );
}
