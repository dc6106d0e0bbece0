import { memo } from "react";
import { textOf } from "../../../core/content.ts";
import { PaneHeader } from "../PaneHeader.tsx";
import { useInspector } from "../store.ts";
import { Filmstrip } from "./Filmstrip.tsx";
import { Transport } from "./Transport.tsx";

export const StepsPane = memo(function StepsPane() {
  const { header, events } = useInspector((state) => state.timeline.run);
  // A run that began with no task shows the latest one that a person has given it.
  const root = header.task ? events[0] : events.findLast(({ type }) => type === "root");
  const task = header.task || textOf(root?.output);
  const select = useInspector((state) => state.select);
  return (
    <div className="@container flex h-full flex-col">
      <section aria-label="Asked" className="shrink-0 border-b">
        <PaneHeader number={1} title="Asked" />
        <button
          type="button"
          title={task}
          onClick={() => root && select(root.id)}
          className="wrap-anywhere mx-3 mb-2.5 line-clamp-6 short:line-clamp-4 text-left"
        >
          {task || "The log holds no request."}
        </button>
      </section>
      <Transport />
      <Filmstrip />
    </div>
  );
});
