import { useInspector } from "../../inspector/store.ts";
import { stepName } from "../room/place.ts";

/** Names a step of the inspector's run, and selects it. */
export function StepLink({ event }: { event: string }) {
  const name = useInspector(({ timeline }) => stepName(timeline, event));
  const select = useInspector((state) => state.select);
  return (
    <button
      type="button"
      className="link wrap-anywhere py-1 text-left text-muted text-xs"
      onClick={() => select(event)}
    >
      {name}
    </button>
  );
}
