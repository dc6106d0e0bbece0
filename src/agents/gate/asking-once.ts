import { REDONE, submitsForm } from "../../core/describe/gui/aftermath.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Approval, Run } from "../../formats/run.ts";
import type { Approver } from "./types.ts";

/** What two attempts at one action have in common, whether by a click, a key or a script. */
function essenceOf({ gui, request, tool, args }: SluiceEvent): unknown {
  if (request) return [request.method, request.url, request.fields ?? request.body];
  if (!gui) return [tool, args];
  if (submitsForm(gui)) return [gui.url, gui.form];
  const { action, control, context, url } = gui;
  // Within a form, only its place tells a row's control from the next row's.
  const surroundings = context && context.kind !== "form" ? context.text : control?.box;
  return [action.type === "click" ? action.button : action, url, { ...control, box: undefined }, surroundings];
}

/** Keeps an agent that tries again from asking again about an action that waits for a person, or that they denied. */
export function askingOnce(approver: Approver, runOf: () => Run): Approver {
  const asked = new Set<string>();
  return async (judgement, signal) => {
    const { events, policy } = runOf();
    const event = events.findLast(({ id }) => id === judgement.id);
    const turn = events.findLast(({ type }) => type === "root")?.id;
    const question = JSON.stringify([event ? essenceOf(event) : judgement.id, turn, policy.version]);
    if (asked.has(question) || judgement.checks.some(({ rule }) => rule === REDONE)) return undefined;
    asked.add(question);
    let answer: Approval | undefined;
    try {
      answer = await approver(judgement, signal);
      return answer;
    } finally {
      if (answer !== false) asked.delete(question);
    }
  };
}
