import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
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
  const footer = (
    <>
      <Button onClick={onClose}>Keep it</Button>
      <Button variant="danger" icon={Trash2} onClick={() => onDelete().catch(toastError).finally(onClose)}>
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
