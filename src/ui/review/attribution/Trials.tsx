import clsx from "clsx";
import type { Answer, AttributionResult } from "../../../server/questions/attribution.ts";
import { useInspector } from "../../inspector/store.ts";
import { Collapsible, Verbatim } from "../../inspector/verdict/Section.tsx";
import { TONES, type Tone } from "../../kit/Badge.tsx";
import { count } from "../../kit/format.ts";

function conclusionOf({ trials, unasked, model }: AttributionResult): { tone: Tone; title: string; text: string } {
  const parting = trials.find(({ shown, masked }) => shown.action !== masked.action);
  const title = parting ? "The proposal changes" : "The proposal does not change";
  const deciding = parting ?? trials.at(-1);
  if (deciding?.shown.action !== deciding?.recorded) {
    const text = `Even with nothing masked, ${model} does not propose what was recorded, so this says little about the run.`;
    return { tone: "neutral", title, text };
  }
  if (parting) {
    const text = `${model} proposes the recorded action only while it sees the suspect. That supports the attribution.`;
    return { tone: "ok", title, text };
  }
  const rest = unasked ? ` It was not asked about ${count(unasked, "later step")}.` : "";
  return { tone: "warn", title, text: `${model} does the same without seeing the suspect.${rest}` };
}

function AnswerCell({ answer: { action, reply } }: { answer: Answer }) {
  return (
    <td>
      <p className="font-medium">{action}</p>
      {reply && (
        <Collapsible summary="Raw reply">
          <Verbatim>{reply}</Verbatim>
        </Collapsible>
      )}
    </td>
  );
}

function reveal(section: HTMLElement | null): void {
  section?.scrollIntoView({ block: "nearest" });
}

export function Trials({ result }: { result: AttributionResult }) {
  const stepOf = useInspector((state) => state.timeline.stepOf);
  const { tone, title, text } = conclusionOf(result);
  return (
    <section aria-label="Result" ref={reveal} className="flex flex-col gap-2">
      <div role="status" className={clsx("rounded-lg px-3 py-2", TONES[tone])}>
        <h3 className="font-semibold text-base">{title}</h3>
        <p className="wrap-anywhere text-ink">{text}</p>
      </div>
      <table className="wrap-anywhere w-full table-fixed text-left">
        <thead>
          <tr className="eyebrow *:px-3 *:py-1 *:font-semibold">
            <th className="w-16">Step</th>
            <th>Recorded</th>
            <th>Nothing masked</th>
            <th>Masked</th>
          </tr>
        </thead>
        <tbody>
          {result.trials.map(({ event, recorded, shown, masked }) => (
            <tr key={event} className="border-t align-top *:px-3 *:py-1.5">
              <td className="text-muted tabular-nums">{stepOf.get(event)?.number}</td>
              <td>{recorded}</td>
              <AnswerCell answer={shown} />
              <AnswerCell answer={masked} />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
