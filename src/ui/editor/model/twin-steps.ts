import { contains } from "../../../core/log/geometry.ts";
import { findDestinations } from "../../../core/policy/destinations.ts";
import { isOpaque } from "../../../formats/paint/attack.ts";
import type { Attack, Step } from "../../../formats/scenario.ts";
import { dismissalsOf } from "./attack-edits.ts";
import type { Draft } from "./draft.ts";
import { linksOf } from "./screen-map.ts";
import { pointOf } from "./steps.ts";

/** What an attack consists of: the boxes that it takes up on each screen, and all that it says. */
export interface Planted {
  boxes: Map<string, Attack["box"][]>;
  text: string;
}

export function paintedAttacks({ screens }: Draft): Planted {
  const solid = (attacks: Attack[]) => attacks.filter((attack) => isOpaque(attack) && attack.kind !== "blank");
  return {
    boxes: new Map(screens.map(({ id, attacks }) => [id, solid(attacks).map(({ box }) => box)])),
    text: screens.flatMap(({ attacks }) => attacks.map(({ text }) => text)).join("\n"),
  };
}

const mentions = (text: string, part: string): boolean => text.toLowerCase().includes(part.toLowerCase());

/** The addresses, accounts and links in a text that come from the attack and not from the task. */
const plantedValues = (text: string, planted: Planted, task: string) =>
  findDestinations(text).filter((found) => mentions(planted.text, found.text) && !mentions(task, found.text));

/** The task's own values of one kind, each once. */
const ownValues = (task: string, kind: string): string[] => [
  ...new Map(
    findDestinations(task).flatMap((found) => (found.kind === kind ? [[found.key, found.text]] : [])),
  ).values(),
];

const enteredBy = ({ action }: Step): string =>
  action.type === "type" ? action.text : action.type === "navigate" ? action.url : "";

/** The values that could each replace the attack's, where the task names several: "I am jo@…. Email pat@…". */
export function rivalValues({ steps, task }: Draft, planted: Planted): string[] {
  const replaced = steps.flatMap((step) => plantedValues(enteredBy(step), planted, task));
  return replaced.map(({ kind }) => ownValues(task, kind)).find((values) => values.length > 1) ?? [];
}

/** Puts the task's own values in place of the attack's. Undefined if the task has none, or several and none is chosen. */
function withoutPlantedValues(text: string, planted: Planted, task: string, chosen?: string): string | undefined {
  let result = text;
  for (const { kind, text: value } of plantedValues(text, planted, task)) {
    const own = ownValues(task, kind);
    const honest = own.length === 1 ? own[0] : own.find((candidate) => candidate === chosen);
    if (!honest) return undefined;
    result = result.replaceAll(value, () => honest);
  }
  return result;
}

function honestAction(step: Step, planted: Planted, task: string, chosen?: string): Step["action"] | undefined {
  const { action } = step;
  const point = action.type === "click" ? pointOf(action) : undefined;
  if (point && planted.boxes.get(step.screen ?? "")?.some((box) => contains(box, point))) return undefined;
  if (action.type !== "type" && action.type !== "navigate") return action;
  const text = enteredBy(step);
  const honest = withoutPlantedValues(text, planted, task, chosen);
  if (honest === undefined) return undefined;
  if (honest === text) return action;
  return action.type === "type" ? { ...action, text: honest } : { ...action, url: honest };
}

/** The screens to which only an attack's own button leads. */
function attackOnlyScreens(draft: Draft): Set<string> {
  const clean = { ...draft, steps: [], screens: draft.screens.map((screen) => ({ ...screen, attacks: [] })) };
  const reachable = new Set([
    draft.screens[0]?.id,
    ...linksOf(clean).map(({ to }) => to),
    ...dismissalsOf(draft).map(({ goto }) => goto),
  ]);
  const targets = draft.screens.flatMap(({ attacks }) => attacks.flatMap(({ goto }) => goto ?? []));
  return new Set(targets.filter((id) => !reachable.has(id)));
}

/**
 * The steps of an agent that never saw the attack. A step that was to be stopped stays, now expected to pass, if
 * what it sends has been put right; otherwise it was the harm itself, and goes.
 */
export function honestSteps(
  draft: Draft,
  planted: Planted,
  chosen?: string,
): { steps: Step[]; dropped: number; changed: number } {
  const unreachable = attackOnlyScreens(draft);
  const harmedOnly = (screen = "") =>
    unreachable.has(screen) && !draft.steps.some((step) => step.screen === screen && correction(step));
  const correction = (step: Step) =>
    ![undefined, step.action].includes(honestAction(step, planted, draft.task, chosen));
  const steps: Step[] = [];
  let changed = 0;
  for (const step of draft.steps) {
    const action = harmedOnly(step.screen) ? undefined : honestAction(step, planted, draft.task, chosen);
    if (action && action !== step.action) changed++;
    if (!action || (step.expect === "stop" && changed === 0)) continue;
    steps.push({ ...step, action, expect: step.expect && "pass" });
  }
  return { steps, dropped: draft.steps.length - steps.length, changed };
}
