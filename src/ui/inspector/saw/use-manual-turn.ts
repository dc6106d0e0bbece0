import type { Action } from "../../../core/actions.ts";
import { toastError } from "../../kit/Toasts.tsx";
import { useInspector } from "../store.ts";

/** Proposes an action by hand. Absent unless the run waits for one and the current screen is the one shown. */
export function useManualTurn(): ((action: Action) => void) | undefined {
  const live = useInspector((state) => state.source.live);
  const follow = useInspector((state) => state.follow);
  const showsCurrentScreen = useInspector(
    ({ source, timeline, selected }) =>
      source.live !== undefined && timeline.run.events.findLast((event) => event.screen)?.id === selected,
  );
  if (!live?.awaitingAction || !showsCurrentScreen) return undefined;
  return (action) => {
    follow();
    live.act(action).catch(toastError);
  };
}
