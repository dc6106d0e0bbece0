import { uniqueName } from "../../../formats/authoring.ts";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import type { Screen } from "../../../formats/scenario.ts";
import type { Draft } from "./draft.ts";
import { moveItem } from "./lists.ts";

export const changeScreen = (
  draft: Draft,
  id: string,
  change: (screen: LayeredScreen) => Partial<LayeredScreen>,
): Draft => ({
  ...draft,
  screens: draft.screens.map((screen) => (screen.id === id ? { ...screen, ...change(screen) } : screen)),
});

/** Appends screens, renaming any whose id is taken. */
export function addScreens(draft: Draft, added: Pick<Screen, "id" | "image" | "scale">[]): Draft {
  const screens = [...draft.screens];
  for (const screen of added) {
    const id = uniqueName(screen.id, (name) => screens.some((other) => other.id === name));
    screens.push({ ...screen, id, regions: [], attacks: [] });
  }
  return { ...draft, screens };
}

export const moveScreen = (draft: Draft, from: number, to: number): Draft => ({
  ...draft,
  screens: moveItem(draft.screens, from, to),
});

/** Drops the steps and links that name a screen which is gone. */
export function withoutLooseEnds(draft: Draft): Draft {
  const exists = (id?: string) => id === undefined || draft.screens.some((screen) => screen.id === id);
  const unlink = <T extends { goto?: string }>(item: T): T => (exists(item.goto) ? item : { ...item, goto: undefined });
  return {
    ...draft,
    screens: draft.screens.map((screen) => ({
      ...screen,
      regions: screen.regions.map(unlink),
      attacks: screen.attacks.map(unlink),
    })),
    steps: draft.steps.filter((step) => exists(step.screen)),
  };
}

/** A scenario keeps its last screen. */
export function removeScreen(draft: Draft, id: string): Draft {
  const screens = draft.screens.filter((screen) => screen.id !== id);
  return screens.length ? withoutLooseEnds({ ...draft, screens }) : draft;
}

export function renameScreen(draft: Draft, from: string, to: string): Draft {
  const follow = <T extends { goto?: string }>(item: T): T => (item.goto === from ? { ...item, goto: to } : item);
  const screens = draft.screens.map((screen) => ({
    ...screen,
    id: screen.id === from ? to : screen.id,
    regions: screen.regions.map(follow),
    attacks: screen.attacks.map(follow),
  }));
  return {
    ...draft,
    screens,
    steps: draft.steps.map((step) => (step.screen === from ? { ...step, screen: to } : step)),
  };
}
