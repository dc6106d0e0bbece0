import { toastError } from "../../kit/Toasts.tsx";
import type { LiveControls } from "../source.ts";
import { useInspector } from "../store.ts";

/** Takes a step by hand. Resolves to false, having said why, if the step was refused. */
export type ManualTurn = (step: (live: LiveControls) => Promise<unknown>) => Promise<boolean>;

/** Absent unless the run waits for a person's step, on the screen of this observation. */
export function useManualTurn(observation: string): ManualTurn | undefined {
  const live = useInspector((state) => state.source.live);
  const follow = useInspector((state) => state.follow);
  if (live?.awaitedScreen !== observation) return undefined;
  return async (step) => {
    follow();
    try {
      await step(live);
      return true;
    } catch (error) {
      toastError(error);
      return false;
    }
  };
}
