import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding } from "../../../formats/review.ts";
import { IconButton } from "../../kit/Button.tsx";
import { DeleteDialog } from "../../kit/DeleteDialog.tsx";
import { saveFinding } from "../room/review-store.ts";
import { FindingCard } from "./FindingCard.tsx";
import { FindingDialog } from "./FindingDialog.tsx";
import { Regression } from "./Regression.tsx";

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
      <Regression finding={finding} />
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
