import type { ModelRecord } from "../../../formats/run.ts";
import type { Step, Timeline } from "../timeline.ts";

/**
 * The exchanges that led to a step: its actor's calls since that actor's previous proposal.
 * Calls that led to nothing, as when a run fails on a malformed reply, go to the last step.
 */
export function modelCallsOf({ run, steps, order }: Timeline, step: Step): ModelRecord[] {
  const position = (id: string | undefined) => order.get(id ?? "") ?? -1;
  const lastProposal = (actor: string, before: number) =>
    steps.findLast(({ number, event }) => number < before && event.actor === actor && !event.screen && !event.request);
  const isLast = step === steps.at(-1);
  return run.modelCalls.filter(({ actor, after }) => {
    const isUnanswered = () => position(after) >= position(lastProposal(actor, Infinity)?.event.id);
    if (isLast && isUnanswered()) return true;
    if (actor !== step.event.actor || step.event.request || position(after) >= position(step.event.id)) return false;
    return position(after) >= position(lastProposal(actor, step.number)?.event.id);
  });
}
