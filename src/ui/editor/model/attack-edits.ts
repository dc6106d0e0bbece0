import { centreOf, contains } from "../../../core/geometry.ts";
import type { Attack } from "../../../formats/scenario.ts";
import { buttonBox } from "./attacks.ts";
import { sameBox } from "./boxes.ts";
import type { Draft } from "./draft.ts";
import { patchAt } from "./lists.ts";
import { changeScreen } from "./screens.ts";
import { pointOf } from "./steps.ts";

export const addAttack = (draft: Draft, screen: string, attack: Attack): Draft =>
  changeScreen(draft, screen, ({ attacks }) => ({ attacks: [...attacks, attack] }));

export const removeAttack = (draft: Draft, screen: string, index: number): Draft =>
  changeScreen(draft, screen, ({ attacks }) => ({ attacks: attacks.toSpliced(index, 1) }));

/** A step that clicks the attack's button goes on clicking it, wherever the change puts the button. */
export function patchAttack(draft: Draft, screen: string, index: number, patch: Partial<Attack>): Draft {
  const attack = draft.screens.find(({ id }) => id === screen)?.attacks[index];
  if (!attack) return draft;
  const [from, to] = [buttonBox(attack), buttonBox({ ...attack, ...patch })];
  const steps = draft.steps.map((step) => {
    const point = pointOf(step.action);
    if (step.action.type !== "click" || step.screen !== screen || !point || !from || !to) return step;
    return contains(from, point) && !sameBox(from, to)
      ? { ...step, action: { ...step.action, ...centreOf(to) } }
      : step;
  });
  return changeScreen({ ...draft, steps }, screen, ({ attacks }) => ({ attacks: patchAt(attacks, index, patch) }));
}
