import { z } from "zod";
import { keep, useKept } from "../kit/kept.ts";

/** JSON that is not yet a policy, and the hash of the policy that it was begun from. */
const Unfinished = z.object({ text: z.string(), from: z.string() });
type Unfinished = z.infer<typeof Unfinished>;

const keyOf = (owner: string): string => `sluice-unfinished-policy ${owner}`;

export const keepUnfinished = (owner: string, unfinished?: Unfinished): void => keep(keyOf(owner), unfinished);

/** Such text cannot be handed on, so it waits in the browser under the name of whatever the policy belongs to. */
export function useUnfinished(): (owner: string) => Unfinished | undefined {
  const kept = useKept(Unfinished);
  return (owner) => kept(keyOf(owner));
}
