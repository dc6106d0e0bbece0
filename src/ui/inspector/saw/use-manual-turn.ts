import type { Action } from "../../../core/actions.ts";
import { toastError } from "../../kit/Toasts.tsx";
import { useInspector } from "../store.ts";

/** Proposes an action by hand. Absent unless the run waits for one, on the screen of this observation. */
export function useManualTurn(observation: string): ((action: Action) => void) | undefined {
  const live = useInspector((state) => state.source.live);
  const follow = useInspector((state) => state.follow);
  if (live?.awaitedScreen !== observation) return undefined;
  return (action) => {
    follow();
    live.act(action).catch(toastError);
  };
}
