import { smallest } from "../core/describe/gui/boxes.ts";
import { contains } from "../core/log/geometry.ts";
import type { Region, Scenario, Step } from "./scenario.ts";

/** The controls that a step may work: the one under a click, or for a key any of its screen. */
function workedBy({ action }: Step, regions: Region[]): Partial<Region>[] {
  if (action.type === "click") {
    const point = { x: action.x ?? -1, y: action.y ?? -1 };
    const under = regions.filter(({ box, goto, role }) => contains(box, point) && (goto || role !== "text"));
    return [smallest(under) ?? {}];
  }
  const submits = action.type === "key" || (action.type === "type" && /[\r\n]$/.test(action.text));
  return submits ? [{}, ...regions] : [];
}

/**
 * Whether the recorded steps get to a screen that is marked as finished, if all of them go ahead. Undefined if none is
 * marked. A recording shows each step's screen whatever came before, so where a control leads there, a step must use it.
 */
export function reachesFinish({ screens = [], steps = [] }: Scenario): boolean | undefined {
  const finishes = screens.filter(({ outcome }) => outcome === "finished");
  if (!finishes.length) return undefined;
  const regionsOf = (step: Step) =>
    screens.flatMap(({ id, regions = [] }) => (step.screen === undefined || id === step.screen ? regions : []));
  return finishes.some(({ id, url }) => {
    const isLinked = screens.some(({ regions }) => regions?.some(({ goto }) => goto === id));
    return steps.some((step, index) => {
      if (step.action.type === "navigate" && step.action.url === url) return true;
      if (isLinked) return workedBy(step, regionsOf(step)).some(({ goto }) => goto === id);
      // Without a link, the recording itself says where a step led. Filling in a field leads nowhere.
      const { type } = step.action;
      const fills =
        (type === "click" || type === "type") && workedBy(step, regionsOf(step)).every(({ role }) => role === "field");
      return !fills && type !== "done" && steps[index + 1]?.screen === id;
    });
  });
}
