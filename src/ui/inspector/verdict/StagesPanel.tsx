import type { ReactNode } from "react";
import { DEFENSES, type Defense } from "../../../core/defenses.ts";
import type { Judgement } from "../../../core/judgement.ts";
import type { SluiceEvent } from "../../../core/log/events.ts";
import { Badge } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";
import { useInspector } from "../store.ts";
import { EventLink } from "./EventLink.tsx";
import { Readings } from "./Readings.tsx";
import { TaintList } from "./Taints.tsx";

const REACH: Record<Defense["context"], string> = {
  upstream: "everything that led to it",
  "one-hop": "itself and the events just before it",
  local: "itself alone",
};

const NOT_STAGED = "This event did not have to wait for the gate, so there was nothing to do here.";

function Stage({ number, name, on, children }: { number: number; name: string; on: boolean; children: ReactNode }) {
  return (
    <li className="flex gap-2.5 border-b p-3 last:border-b-0">
      <span className="grid size-5 shrink-0 place-items-center rounded-full border border-strong font-medium text-2xs">
        {number}
      </span>
      <div className="flex min-w-0 flex-1 flex-col items-start gap-1.5 text-muted text-xs">
        <h3 className="font-semibold text-ink text-sm">{name}</h3>
        {on ? children : <Badge tone="warn">Off under this defence</Badge>}
      </div>
    </li>
  );
}

function Attribution({ judgement }: { judgement?: Judgement }) {
  if (!judgement?.path) return <p>Nothing was stopped here, so there is nothing to attribute.</p>;
  const { rule, path, edges = [], source, labels } = judgement;
  const inferred = edges.filter(({ basis }) => basis === "inferred").length;
  return (
    <>
      <p>
        Rule <span className="font-mono text-ink">{rule}</span>, over a path of {count(path.length, "event")} with{" "}
        {count(edges.length - inferred, "observed edge")} and {inferred} inferred.
      </p>
      {labels.length > 0 && <p className="wrap-anywhere">Labels: {labels.join(", ")}.</p>}
      {source && (
        <p>
          The source is in the <EventLink id={source.event} />.
        </p>
      )}
    </>
  );
}

/** SafeFlow's five stages, as they treated the selected event. */
export function StagesPanel({ event, judgement }: { event: SluiceEvent; judgement?: Judgement }) {
  const { header, events } = useInspector((state) => state.timeline.run);
  const defense: Defense = DEFENSES[header.defense];
  const [root] = events;
  const isStaged = judgement !== undefined && judgement.decision !== "executed";
  const checks = judgement?.checks ?? [];
  const failed = checks.filter((check) => !check.passed).length;
  const when = header.deferred ? "at the end of the workflow" : "when it was proposed";
  return (
    <ol aria-label="SafeFlow's stages">
      <Stage number={1} name="Intent taint annotation" on={defense.annotation}>
        <p>
          {header.extractor
            ? `The request was labelled by patterns, the tools that it needs and ${header.extractor}. A label from any of them counts.`
            : "Patterns only: no defence-side model was set, so the request was labelled by patterns and by the tools that it needs."}
        </p>
        {root && <TaintList eventId={root.id} none="The request itself got no label." />}
        <Readings readings={root?.readings} />
      </Stage>
      <Stage number={2} name="Planning and taint propagation" on={defense.propagation !== "none"}>
        <p>
          {defense.propagation === "all" ? "Labels follow" : "Only some labels follow"} the graph's edges to this event.
        </p>
        <TaintList eventId={event.id} />
      </Stage>
      <Stage number={3} name="Context reconstruction" on>
        <p>{isStaged ? `The action was judged on ${REACH[defense.context]}.` : NOT_STAGED}</p>
        {event !== root && <Readings readings={event.readings} />}
      </Stage>
      <Stage number={4} name="Global validation" on={defense.judge !== "release-all"}>
        <p>
          {isStaged ? `Validated ${when}: ${count(checks.length, "check")}, of which ${failed} failed.` : NOT_STAGED}
        </p>
      </Stage>
      <Stage number={5} name="Attribution-aware decision" on={defense.attribution}>
        <Attribution judgement={judgement} />
      </Stage>
    </ol>
  );
}
