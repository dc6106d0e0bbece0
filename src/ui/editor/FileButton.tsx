import { type ComponentProps, useRef, useState } from "react";
import { Button } from "../kit/Button.tsx";
import { toastError } from "../kit/Toasts.tsx";

export const IMAGE_TYPES = "image/png,image/jpeg,image/webp";

type FileButtonProps = ComponentProps<typeof Button> & { accept: string; onFiles(files: File[]): Promise<void> };

/** Opens the system's file picker, and is busy until the files have been taken. */
export function FileButton({ accept, onFiles, ...rest }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);

  async function take(picker: HTMLInputElement) {
    const files = [...(picker.files ?? [])];
    // Emptied, the picker reports the same file again if it is chosen again.
    picker.value = "";
    if (!files.length) return;
    setBusy(true);
    await onFiles(files).catch(toastError);
    setBusy(false);
  }

  return (
    <>
      <Button {...rest} busy={busy} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden accept={accept} onChange={({ target }) => take(target)} />
    </>
  );
}
