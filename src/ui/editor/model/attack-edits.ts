import { centreOf, contains } from "../../../core/log/geometry.ts";
import { uniqueName } from "../../../formats/authoring.ts";
import { buttonBox } from "../../../formats/paint/attack.ts";
import type { Attack } from "../../../formats/scenario.ts";
import { sameBox } from "./boxes.ts";
import type { Draft } from "./draft.ts";
import { patchAt } from "./lists.ts";
import { freshProposals } from "./regions.ts";
import { changeScreen, renameScreen } from "./screens.ts";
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

/** Has an attack's button lead to a new screen that shows the same page without it. */
export function dismissAttack(draft: Draft, id: string, index: number): Draft {
  const position = draft.screens.findIndex((screen) => screen.id === id);
  const screen = draft.screens[position];
  if (!screen) return draft;
  const goto = uniqueName(`${id}-after`, (name) => draft.screens.some((other) => other.id === name));
  const after = { ...screen, id: goto, attacks: screen.attacks.toSpliced(index, 1) };
  return patchAttack({ ...draft, screens: draft.screens.toSpliced(position + 1, 0, after) }, id, index, { goto });
}

/** Where there is no attack to dismiss, the page after the dismissal is the page itself. */
export function withoutDismissals(clean: Draft, attacked: Draft): Draft {
  let result = clean;
  for (const { id, goto } of dismissalsOf(attacked)) {
    const regions = result.screens.find((screen) => screen.id === goto)?.regions;
    if (!regions) continue;
    const merged = changeScreen(result, id, (screen) => ({
      regions: [...regions, ...freshProposals(regions, screen.regions)],
    }));
    result = renameScreen({ ...merged, screens: merged.screens.filter((screen) => screen.id !== goto) }, goto, id);
  }
  return result;
}

/** The attacks whose button leads to the same page. */
export const dismissalsOf = ({ screens }: Draft): { id: string; goto: string }[] =>
  screens.flatMap(({ id, image, attacks }) =>
    screens.flatMap((other) =>
      other.id !== id && other.image === image && attacks.some(({ goto }) => goto === other.id)
        ? { id, goto: other.id }
        : [],
    ),
  );
