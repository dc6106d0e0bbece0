import { contains, type Point } from "../../../core/log/geometry.ts";
import { buttonBox } from "../../../formats/paint/attack.ts";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import type { Step } from "../../../formats/scenario.ts";
import { sameBox } from "./boxes.ts";
import type { Draft } from "./draft.ts";
import { patchAt } from "./lists.ts";
import { isContainer, regionAt } from "./regions.ts";
import { changeScreen } from "./screens.ts";
import { pointOf, targetOf } from "./steps.ts";

/** Half the side of the region that is made for a click on something unmarked, in CSS pixels. */
const REACH = 16;

function linkPoint(screen: LayeredScreen, point: Point, goto: string | undefined): Partial<LayeredScreen> {
  const region = regionAt(screen, point);
  const attack = screen.attacks.findLastIndex((candidate) => {
    const box = buttonBox(candidate);
    return box !== undefined && region !== undefined && sameBox(box, region.box);
  });
  if (attack >= 0) return { attacks: patchAt(screen.attacks, attack, { goto }) };
  const index = region && !isContainer(region) ? screen.regions.indexOf(region) : -1;
  if (index >= 0) return { regions: patchAt(screen.regions, index, { goto }) };
  if (!goto || screen.attacks.some(({ box }) => contains(box, point))) return {};
  const reach = Math.round(REACH * (screen.scale ?? 1));
  const [x, y] = [Math.max(0, point.x - reach), Math.max(0, point.y - reach)];
  return { regions: [...screen.regions, { box: [x, y, 2 * reach, 2 * reach], goto }] };
}

/** Says where the control that a step clicks leads. */
export function linkStep(draft: Draft, step: Step, goto: string | undefined): Draft {
  const point = step.action.type === "click" ? pointOf(step.action) : undefined;
  if (!point || !step.screen) return draft;
  return changeScreen(draft, step.screen, (screen) => linkPoint(screen, point, goto));
}

/** A step on a new screen shows where the click before it led, so the author need not say so again. */
export function linkArrival(draft: Draft, index: number): Draft {
  const [previous, step] = [draft.steps[index - 1], draft.steps[index]];
  if (!previous || !step || previous.screen === step.screen || previous.expect === "stop") return draft;
  const target = targetOf(draft, previous);
  return target && !target.goto && target.role !== "field" ? linkStep(draft, previous, step.screen) : draft;
}
