import { Inbox } from "lucide-react";
import { memo } from "react";
import { EmptyState, Loading } from "../../kit/States.tsx";
import { PaneHeader } from "../PaneHeader.tsx";
import { selectedEvent, useInspector } from "../store.ts";
import { observationOf } from "../timeline.ts";
import { ContentView } from "./ContentView.tsx";
import { ScreenView } from "./ScreenView.tsx";

function Nothing() {
  const live = useInspector((state) => state.source.live);
  if (live) return <Loading>{live.progress?.message ?? "Starting the run…"}</Loading>;
  return (
    <EmptyState icon={Inbox} title="This run recorded nothing">
      It ended before its first event. Start it again from the library.
    </EmptyState>
  );
}

export const SawPane = memo(function SawPane() {
  const event = useInspector(selectedEvent);
  const observation = useInspector((state) => observationOf(state.timeline, selectedEvent(state)));
  const isStarting = useInspector(({ source, timeline }) => source.live && timeline.steps.length === 0);
  return (
    <section aria-label="Saw" className="@container flex h-full flex-col">
      {event && observation?.screen ? (
        <ScreenView eventId={observation.id} screen={observation.screen} gui={event.gui} />
      ) : (
        <>
          <PaneHeader number={2} title="Saw" />
          {event && !isStarting ? <ContentView key={event.id} event={event} /> : <Nothing />}
        </>
      )}
    </section>
  );
});
