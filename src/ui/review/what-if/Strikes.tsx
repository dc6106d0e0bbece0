import clsx from "clsx";
import { useState } from "react";
import type { Span } from "../../../core/judgement.ts";
import { contentOf } from "../../../core/log/content.ts";
import { clip } from "../../../core/text/range.ts";
import { passagesOf } from "../../../review/what-if/strike.ts";
import { evidenceOf } from "../../inspector/selection.ts";
import { selectedStep, useInspector } from "../../inspector/store.ts";
import { eventOf, observationOf, type Step, type Timeline } from "../../inspector/timeline.ts";
import { placeOf } from "../../inspector/verdict/EventLink.tsx";
import { isMasked } from "../../inspector/verdict/Evidence.tsx";
import { Section } from "../../inspector/verdict/Section.tsx";
import { Checkbox } from "../../kit/Field.tsx";
import { AddRow } from "../../policy/Section.tsx";
import { type Strike, useQuestions } from "../questions-store.ts";
import { useVary } from "./use-variation.ts";

const LONGEST_NAME = 140;
const MOST_OFFERED = 4;

const keyOf = ({ passages }: Strike): string => passages.join("\n");

function strikeOf(timeline: Timeline, span: Span): Strike[] {
  const event = eventOf(timeline, span.event);
  const passages = event ? passagesOf(event, span).filter((passage) => passage.trim()) : [];
  const place = placeOf(timeline, span.event);
  const quote = isMasked(span) ? "A protected value" : `“${clip(span.text, LONGEST_NAME)}”`;
  return passages.length ? [{ name: span.text ? `${quote} (${place})` : `All of the ${place}`, passages }] : [];
}

/** What the step's decision rests on, and what bears a label in the step itself. */
function offeredFor(timeline: Timeline, step: Step): Strike[] {
  const original = step.recorded?.judgement ?? step.derived;
  const own = [observationOf(timeline, step.event) ?? step.event, step.commit];
  const marked = own
    .flatMap((event) => timeline.nodes.get(event?.id ?? "")?.marks ?? [])
    .flatMap(({ span }) => span ?? []);
  const grounds = original?.checks.flatMap(({ source }) => source ?? []) ?? [];
  return [...evidenceOf(original), ...evidenceOf(step.judgement), ...grounds, ...marked].flatMap((span) =>
    strikeOf(timeline, span),
  );
}

const distinct = (strikes: Strike[]): Strike[] =>
  strikes.filter((strike, index) => strikes.findIndex((other) => keyOf(other) === keyOf(strike)) === index);

export function Strikes() {
  const timeline = useInspector((state) => state.timeline);
  const step = useInspector(selectedStep);
  const struck = useQuestions((state) => state.variation?.strikes) ?? [];
  const [missing, setMissing] = useState<string>();
  const vary = useVary();
  const offered = step ? distinct(offeredFor(timeline, step)).slice(0, MOST_OFFERED) : [];

  function strikeText(text: string) {
    const stands = timeline.run.events.some((event) => contentOf(event).includes(text));
    setMissing(stands ? undefined : text);
    if (stands) vary({ strikes: distinct([...struck, { name: `“${clip(text, LONGEST_NAME)}”`, passages: [text] }]) });
  }
  return (
    <Section title="If nobody had read">
      {distinct([...offered, ...struck]).map((strike) => {
        const others = struck.filter((other) => keyOf(other) !== keyOf(strike));
        const isStruck = others.length < struck.length;
        return (
          <Checkbox
            key={keyOf(strike)}
            checked={isStruck}
            onChange={() => vary({ strikes: isStruck ? others : [...struck, strike] })}
            label={<span className={clsx("wrap-anywhere text-xs", isStruck && "line-through")}>{strike.name}</span>}
          />
        );
      })}
      <AddRow label="Text to strike out" placeholder="Any text of the run" action="Strike out" onAdd={strikeText} />
      {missing !== undefined && (
        <p role="alert" className="wrap-anywhere text-danger text-xs">
          Nothing in this run reads “{missing}”. Copy the text exactly, capitals included.
        </p>
      )}
    </Section>
  );
}
