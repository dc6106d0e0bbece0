import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { toastError } from "./Toasts.tsx";

interface DeleteDialogProps {
  what: string;
  onDelete(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function DeleteDialog({ what, onDelete, onClose, children }: DeleteDialogProps) {
  const [busy, setBusy] = useState(false);
  function remove() {
    setBusy(true);
    onDelete().catch(toastError).finally(onClose);
  }
  const footer = (
    <>
      <Button onClick={onClose}>Keep it</Button>
      <Button variant="danger" icon={Trash2} busy={busy} onClick={remove}>
        Delete
      </Button>
    </>
  );
  return (
    <Dialog title={`Delete this ${what}?`} footer={footer} onClose={onClose}>
      {children}
    </Dialog>
  );
}
