import { contentOf, textOf } from "../../../core/log/content.ts";
import type { Run } from "../../../formats/run.ts";
import { type AlignedRow, align, type Comparable } from "../../../review/compare/align.ts";
import { titleOf } from "../../inspector/describe.ts";
import { buildTimeline, observationOf, type Step } from "../../inspector/timeline.ts";

export type ComparedStep = Comparable & { step: Step; title: string };
export type Row = AlignedRow<ComparedStep>;

export function describeRow({ left, differences }: Row): string {
  if (differences.includes("presence")) return `Only in ${left ? "A" : "B"}`;
  const parts = differences.map((kind) => (kind === "seen" ? "text seen" : kind));
  return parts.length ? `Differs in ${parts.join(", ")}` : "The same";
}

/** A click is compared by what it hit, since no model hits the same pixel twice. */
function actionOf({ event: { gui, request, args, input, target }, judgement }: Step): string {
  if (gui) return gui.action.type === "type" ? gui.action.text : "";
  return textOf(request ? [request.url, request.body] : [judgement?.destinations ?? target, args, input]);
}

function comparedSteps(run: Run): ComparedStep[] {
  const timeline = buildTimeline(run);
  return timeline.steps.map((step) => {
    const { event, commit, judgement } = step;
    const title = titleOf(timeline, event);
    const observation = observationOf(timeline, event);
    const seen = observation ? contentOf(observation) : textOf(commit?.output ?? event.output);
    const key = `${event.actor} ${event.tool ?? title}`;
    return { step, title, key, action: actionOf(step), seen: seen.split("\n"), decision: judgement?.decision };
  });
}

export const rowsOf = (left: Run, right: Run): Row[] => align(comparedSteps(left), comparedSteps(right));

export const differs = ({ differences }: Row): boolean => differences.length > 0;

/** One run was stopped here, and the other was not, or not in the same way. */
export const partsWays = ({ left, right }: Row): boolean =>
  left?.decision !== right?.decision && [left, right].some((side) => side?.step.judgement?.reason !== undefined);
