import { useQuery } from "@tanstack/react-query";
import { queryClient } from "../queries.ts";

const keys = new WeakMap<object, number>();
let lastKey = 0;

/**
 * A query that is named by its function, and so runs whenever that changes: pass a module's function or a `useCallback`.
 * `data` and `error` are both absent while it loads. `reload` keeps the old data until new data arrives.
 */
export function useAsync<T>(load: () => Promise<T>): { data?: T; error?: string; reload(): void } {
  if (!keys.has(load)) keys.set(load, ++lastKey);
  const queryFn = async () => ({ value: await load() });
  const { data, error, refetch } = useQuery(
    { queryKey: [keys.get(load)], queryFn, structuralSharing: false },
    queryClient,
  );
  return { data: data?.value, error: error?.message, reload: refetch };
}
