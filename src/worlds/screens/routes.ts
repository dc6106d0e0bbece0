import { smallest } from "../../core/describe/gui/boxes.ts";
import { isField } from "../../core/describe/gui/field-words.ts";
import { chordOf } from "../../core/describe/gui/key-names.ts";
import type { Action } from "../../core/log/actions.ts";
import { contains, type Point } from "../../core/log/geometry.ts";
import type { Screen, Step } from "../../formats/scenario.ts";
import type { Target } from "../world.ts";

/** A click this many image pixels from a recorded one follows it, even where no control was found. */
const NEAR = 12;

const pointOf = (action: Action): Point | undefined =>
  action.type === "click" && action.x !== undefined && action.y !== undefined
    ? { x: action.x, y: action.y }
    : undefined;

export const pressesEnter = (action: Action): boolean =>
  (action.type === "key" && chordOf(action.keys).endsWith("enter")) ||
  (action.type === "type" && /[\r\n]$/.test(action.text));

/** Where the scenario's regions say that an action leads. */
function byRegion({ regions = [] }: Screen, { action, control, context, form }: Target): string | undefined {
  const links = regions.filter(({ goto }) => goto !== undefined);
  const point = pointOf(action);
  if (point) {
    if (action.type === "click" && action.button === "right") return undefined;
    const inner = smallest(regions.filter(({ box, goto, role }) => contains(box, point) && (goto || role !== "text")));
    return inner?.goto;
  }
  if (!pressesEnter(action) || (control?.inputType === "textarea" && action.type === "type")) return undefined;
  if (context?.kind === "terminal") return links.find(({ role }) => role === "terminal")?.goto;
  const submit = links.find(
    ({ text, role }) => text !== undefined && text === form?.submit && !isField({ role: role ?? "" }),
  );
  return submit?.goto;
}

/** Whether an action does what a recorded one did: the same control, the same key, or any text. */
function repeats(recorded: Action, { action, control }: Target): boolean {
  const [then, now] = [pointOf(recorded), pointOf(action)];
  if (recorded.type === "click" && action.type === "click" && then && now) {
    const sameControl = control?.box !== undefined && contains(control.box, then);
    const sameButton = (recorded.button ?? "left") === (action.button ?? "left");
    return sameButton && (sameControl || Math.hypot(then.x - now.x, then.y - now.y) <= NEAR);
  }
  if (recorded.type === "key" && action.type === "key") return chordOf(recorded.keys) === chordOf(action.keys);
  if (recorded.type === "navigate" && action.type === "navigate") return recorded.url === action.url;
  return recorded.type === action.type || (pressesEnter(recorded) && pressesEnter(action));
}

/** Where the recording went after the same action on this screen. */
function byRecording(
  screen: Screen,
  target: Target,
  steps: Pick<Step, "screen" | "action" | "actor">[],
): string | undefined {
  return steps
    .map((step, index) => ({ step, next: steps[index + 1] }))
    .find(
      ({ step, next }) =>
        step.screen === screen.id &&
        next &&
        next.screen !== screen.id &&
        next.actor === step.actor &&
        repeats(step.action, target),
    )?.next?.screen;
}

const withoutEnding = (url: string): string => url.replace(/^https?:\/\/|\/$/g, "");

/** The screen that follows a committed action, if it changes. This is ground truth, and only the world knows it. */
export function nextScreen(
  screens: Screen[],
  steps: Pick<Step, "screen" | "action" | "actor">[],
  from: Screen,
  target: Target,
): string | undefined {
  const { action } = target;
  const visited =
    action.type === "navigate"
      ? screens.find(({ url }) => url && withoutEnding(url) === withoutEnding(action.url))
      : undefined;
  return visited?.id ?? byRegion(from, target) ?? byRecording(from, target, steps);
}
