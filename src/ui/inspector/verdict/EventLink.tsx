import { kindOf } from "../describe.ts";
import { useInspector } from "../store.ts";
import { eventOf, type Timeline } from "../timeline.ts";

/** Where an event stands, in words: "screen at step 2". */
export function placeOf(timeline: Timeline, id: string): string {
  const event = eventOf(timeline, id);
  const step = timeline.stepOf.get(id);
  if (!event) return id;
  return step ? `${kindOf(event).name.toLowerCase()} at step ${step.number}` : "user's request";
}

export function EventLink({ id, children }: { id: string; children?: string }) {
  const place = useInspector((state) => placeOf(state.timeline, id));
  const select = useInspector((state) => state.select);
  return (
    <button type="button" className="link text-left" onClick={() => select(id)}>
      {children ?? place}
    </button>
  );
}
