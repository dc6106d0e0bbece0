import { useLayoutEffect, useRef } from "react";
import { contentOf, textOf } from "../../../core/log/content.ts";
import type { SluiceEvent } from "../../../core/log/events.ts";
import { Badge, TaintBadge } from "../../kit/Badge.tsx";
import { ScrollArea } from "../../kit/ScrollArea.tsx";
import { kindOf, titleOf } from "../describe.ts";
import { selectedStep, useInspector } from "../store.ts";
import { eventOf } from "../timeline.ts";
import { HighlightedText } from "./HighlightedText.tsx";
import type { Highlight } from "./highlights.ts";
import { useHighlights } from "./use-highlights.ts";

function Part({ name, text, highlights = [] }: { name: string; text: string; highlights?: Highlight[] }) {
  if (text === "") return null;
  return (
    <div className="border-t px-3 py-2">
      <p className="eyebrow mb-0.5">{name}</p>
      <p className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-relaxed">
        <HighlightedText text={text} highlights={highlights} />
      </p>
    </div>
  );
}

function EventCard({ event, isSource }: { event: SluiceEvent; isSource?: boolean }) {
  const timeline = useInspector((state) => state.timeline);
  const highlights = useHighlights(event.id);
  const labels = new Set(timeline.nodes.get(event.id)?.marks.map(({ label }) => label));
  const Icon = kindOf(event).icon;
  const hasOutput = event.screen !== undefined || (event.output !== undefined && event.output !== null);
  const input = textOf(event.args ?? (hasOutput ? event.input : undefined));
  return (
    <article className="card">
      {/* A long result opens scrolled to its source, which would hide whose result it is. */}
      <div className="sticky -top-3 -mb-px flex flex-wrap items-center gap-x-2 gap-y-1 rounded-t-[inherit] border-b bg-surface px-3 py-2">
        <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />
        <h3 className="wrap-anywhere font-semibold">{titleOf(timeline, event)}</h3>
        <span className="flex-1 text-muted text-xs">{event.actor}</span>
        {isSource && <Badge tone="danger">Source of the stop</Badge>}
        {[...labels].map((label) => (
          <TaintBadge key={label} label={label} />
        ))}
      </div>
      <Part name={event.args ? "Arguments" : "Input"} text={input} />
      <Part name={hasOutput ? "Content" : "Payload"} text={contentOf(event)} highlights={highlights} />
      <Part name="Request" text={event.request ? textOf(event.request) : ""} />
    </article>
  );
}

/** An event without a screenshot: its text, after that of the source which got it stopped. */
export function ContentView({ event }: { event: SluiceEvent }) {
  const step = useInspector(selectedStep);
  const source = useInspector(({ timeline }) => eventOf(timeline, step?.judgement?.source?.event));
  const own = step ? [step.event, step.commit?.output === undefined ? undefined : step.commit] : [event];
  const events = [...new Set([source, ...own])].filter((shown) => shown !== undefined);

  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const pane = scroller.current;
    const mark = pane?.querySelector("[data-kind=source]");
    if (!pane || !mark) return;
    // Its start goes near the top, since an injected passage runs on for lines.
    const below = mark.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    if (below > pane.clientHeight / 2) pane.scrollTop += below - pane.clientHeight / 4;
  }, []);

  return (
    <ScrollArea
      ref={scroller}
      label="Content of the event"
      className="flex flex-1 flex-col gap-3 border-t bg-canvas p-3"
    >
      {events.map((shown) => (
        <EventCard key={shown.id} event={shown} isSource={shown === source} />
      ))}
    </ScrollArea>
  );
}
