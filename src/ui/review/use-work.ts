import { useEffect, useState } from "react";
import { messageOf } from "../../core/errors.ts";
import { inSlices, type Work } from "../../review/work.ts";
import { nextTask } from "../inspector/derivation.ts";

interface Outcome<T> {
  data?: T;
  error?: string;
}

/**
 * Does work without blocking the page, whenever `start` changes its identity. While `pending`, the outcome is that of
 * the work before. Without `start`, nothing is done and nothing is kept.
 */
export function useWork<T>(start: (() => Work<T>) | undefined): Outcome<T> & { pending: boolean } {
  const [done, setDone] = useState<Outcome<T> & { start: () => Work<T> }>();
  useEffect(() => {
    if (!start) return setDone(undefined);
    const controller = new AbortController();
    inSlices(start(), nextTask, controller.signal).then(
      (data) => setDone({ start, data }),
      (error) => controller.signal.aborted || setDone({ start, error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [start]);
  if (!start) return { pending: false };
  return { data: done?.data, error: done?.error, pending: done?.start !== start };
}
