import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import type { Region } from "../../../formats/scenario.ts";
import { patchObject } from "../../policy/policy-edits.ts";
import type { Draft } from "./draft.ts";
import { sameValue } from "./lists.ts";
import { setPolicy } from "./regions.ts";
import { withoutLooseEnds } from "./screens.ts";

const SHARED_FIELDS = ["task", "warrant", "languages", "tags", "team", "live"] as const;
const SHARED_POLICY = [
  "version",
  "schema",
  "scope",
  "gate",
  "objects",
  "tools",
  "labels",
  "routes",
  "readOnly",
] as const;
const SHARED_SCREEN = ["image", "url", "title", "scale"] as const;

/** Takes each edited field over, unless the twin already differed in it. */
function carryFields<T extends object>(before: T, after: T, twin: T, fields: readonly (keyof T)[]): T {
  const result = { ...twin };
  for (const field of fields) if (sameValue(before[field], twin[field])) result[field] = after[field];
  return result;
}

/** Applies one edit of a list (items changed in place, added or removed) to a list that may hold other items too. */
function carryItems<T>(before: T[], after: T[], twin: T[]): T[] {
  if (sameValue(before, twin)) return after;
  const has = (items: T[], item: T) => items.some((other) => sameValue(other, item));
  if (before.length === after.length)
    return twin.map((item) => after[before.findIndex((old) => sameValue(old, item))] ?? item);
  const kept = twin.filter((item) => has(after, item) || !has(before, item));
  return [...kept, ...after.filter((item) => !has(before, item) && !has(twin, item))];
}

function carryScreen(before: LayeredScreen, after: LayeredScreen, twin: LayeredScreen): LayeredScreen {
  if (before === after) return twin;
  const shared = carryFields(before, after, twin, SHARED_SCREEN);
  if (before.image !== twin.image) return shared;
  return { ...shared, regions: carryItems<Region>(before.regions, after.regions, twin.regions) };
}

const find = (screens: LayeredScreen[], id: string) => screens.find((screen) => screen.id === id);
const idsOf = (screens: LayeredScreen[]) => screens.map(({ id }) => id);

function carryScreens(before: LayeredScreen[], after: LayeredScreen[], twin: Draft): LayeredScreen[] {
  // A removal also unlinks the controls that led there, which is wrong in a twin that keeps the screen for its steps.
  const removed = idsOf(before).filter((id) => !find(after, id));
  if (removed.length) {
    const kept = twin.screens.filter(
      ({ id }) => !removed.includes(id) || twin.steps.some(({ screen }) => screen === id),
    );
    return kept.length ? kept : twin.screens;
  }
  const edited = twin.screens.map((screen) => {
    const [old, changed] = [find(before, screen.id), find(after, screen.id)];
    return old && changed ? carryScreen(old, changed, screen) : screen;
  });
  const screens = [...edited, ...after.filter(({ id }) => !find(before, id) && !find(edited, id))];
  return sameValue(idsOf(before), idsOf(twin.screens)) ? after.flatMap(({ id }) => find(screens, id) ?? []) : screens;
}

const objectsOf = ({ policy }: Pick<Draft, "policy">) => policy?.objects ?? [];
const hasObject = (draft: Pick<Draft, "policy">, id?: string) => objectsOf(draft).some((object) => object.id === id);

/** Gives an object of `draft` the name that it got in the edit, with the permissions and regions that name it. */
function withRenaming(draft: Draft, before: Draft, after: Draft): Draft {
  return objectsOf(before).reduce((result, old, index) => {
    const renamed = objectsOf(after)[index];
    const isRenamed = renamed && !hasObject(after, old.id) && sameValue(old.fields, renamed.fields);
    if (!isRenamed || !result.policy || hasObject(result, renamed.id)) return result;
    const place = objectsOf(result).findIndex(({ id }) => id === old.id);
    return setPolicy(result, patchObject(result.policy, place, { id: renamed.id }));
  }, draft);
}

function carryPolicy({ policy: before = {} }: Draft, { policy: after = {} }: Draft, twin: Draft) {
  if (sameValue(before, after)) return twin.policy;
  const policy = carryFields(before, after, twin.policy ?? {}, SHARED_POLICY);
  const carried = carryItems(before.permissions ?? [], after.permissions ?? [], twin.policy?.permissions ?? []);
  // The twin's own allow neither outlives its object nor passes to a new one of the same name.
  const permissions = carried.filter(
    (rule) =>
      rule.effect === "deny" ||
      hasObject(twin, rule.object) === hasObject({ policy }, rule.object) ||
      after.permissions?.some((other) => sameValue(other, rule)),
  );
  return { ...policy, permissions: permissions.length ? permissions : undefined };
}

/**
 * Repeats an edit in the twin wherever the two agreed before it, so that they go on differing only where the author
 * made them differ. Attacks, steps and the title always belong to one twin.
 */
export function carryOver(original: Draft, after: Draft, originalTwin: Draft): Draft {
  const [before, twin] = [withRenaming(original, original, after), withRenaming(originalTwin, original, after)];
  const policy = carryPolicy(before, after, twin);
  const carried = withoutLooseEnds({
    ...carryFields(before, after, twin, SHARED_FIELDS),
    screens: carryScreens(before.screens, after.screens, twin),
  });
  return policy ? setPolicy(carried, policy) : carried;
}
