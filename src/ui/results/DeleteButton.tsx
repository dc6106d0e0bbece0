import { Trash2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../kit/Button.tsx";
import { DeleteDialog } from "../kit/DeleteDialog.tsx";

interface DeleteButtonProps {
  what: string;
  label: string;
  remove(): Promise<unknown>;
  onDeleted(): void;
  children: string;
}

export function DeleteButton({ what, label, remove, onDeleted, children }: DeleteButtonProps) {
  const [confirming, setConfirming] = useState(false);
  return (
    <>
      <IconButton icon={Trash2} size="sm" label={label} onClick={() => setConfirming(true)} />
      {confirming && (
        <DeleteDialog what={what} onDelete={() => remove().then(onDeleted)} onClose={() => setConfirming(false)}>
          <p className="text-muted">{children}</p>
        </DeleteDialog>
      )}
    </>
  );
}
