import { useCallback, useEffect, useState } from "react";
import { messageOf } from "../../core/errors.ts";

interface Settled<T> {
  load: () => Promise<T>;
  data?: T;
  error?: string;
}

/**
 * Calls `load` whenever its identity changes: pass a module's function or a `useCallback`.
 * `data` and `error` are both absent while it loads; `reload` keeps the old data until the new arrives.
 */
export function useAsync<T>(load: () => Promise<T>): { data?: T; error?: string; reload(): void } {
  const [settled, setSettled] = useState<Settled<T>>();
  const [attempt, setAttempt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt is what asks for another load
  useEffect(() => {
    let current = true;
    load().then(
      (data) => current && setSettled({ load, data }),
      (error) => current && setSettled({ load, error: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [load, attempt]);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  return settled?.load === load ? { data: settled.data, error: settled.error, reload } : { reload };
}
