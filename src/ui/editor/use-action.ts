import { useState } from "react";
import { toastError } from "../kit/Toasts.tsx";

/** Props for a button that is busy while its work goes on, and reports the work's failure. */
export function useAction(work: () => Promise<unknown>): { busy: boolean; onClick(): Promise<void> } {
  const [busy, setBusy] = useState(false);
  async function onClick() {
    setBusy(true);
    await work().catch(toastError);
    setBusy(false);
  }
  return { busy, onClick };
}
