import type { ModelRecord } from "../../../formats/run.ts";
import type { Step, Timeline } from "../timeline.ts";

/** The last of the steps that carry out a reply's actions, which may be a batch. */
function lastStepOf({ actions = [] }: ModelRecord, following: Step[]): Step | undefined {
  const proposals = following.filter(({ event }) => event.gui).slice(0, actions.length);
  const strayed = proposals.findIndex(
    ({ event }, index) => index > 0 && (event.byPerson || event.gui?.action.type !== actions[index]?.type),
  );
  return proposals.at(strayed === -1 ? -1 : strayed - 1);
}

/**
 * The exchanges that led to each step. Several may name the same `after`, since an unchanged screen is logged once,
 * so replies are dealt out in order. Calls that led to nothing, as when a run fails, go to the last step.
 */
export function modelCallsByStep({ run, steps, order }: Timeline): Map<Step | undefined, ModelRecord[]> {
  const position = (id: string) => order.get(id) ?? -1;
  const calls = new Map<Step | undefined, ModelRecord[]>();
  const dealtUpTo = new Map<string, number>();
  for (const call of run.modelCalls) {
    const from = Math.max(position(call.after), dealtUpTo.get(call.actor) ?? -1);
    const own = steps.filter(
      ({ event }) => event.actor === call.actor && !event.screen && !event.request && position(event.id) > from,
    );
    const first = own.findIndex(({ event }) => !event.byPerson && (event.gui || !call.actions));
    const following = first === -1 ? [] : own.slice(first);
    const step = following[0] ?? steps.at(-1);
    calls.set(step, [...(calls.get(step) ?? []), call]);
    const last = lastStepOf(call, following);
    if (last) dealtUpTo.set(call.actor, position(last.event.id));
  }
  return calls;
}
