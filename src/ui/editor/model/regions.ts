import { areaOf, encloses, smallest } from "../../../core/describe/gui/boxes.ts";
import { type Box, contains, type Point } from "../../../core/log/geometry.ts";
import type { Policy } from "../../../core/policy/policy.ts";
import { type LayeredScreen, visibleRegions } from "../../../formats/paint/layers.ts";
import type { Region } from "../../../formats/scenario.ts";
import { newObjectName } from "../../policy/policy-edits.ts";
import type { Draft } from "./draft.ts";
import { patchAt } from "./lists.ts";
import { changeScreen } from "./screens.ts";

/** A box this many times larger than one inside it is its container, and not the same thing. */
const CONTAINER_RATIO = 4;

const CONTROL_ROLES = ["button", "link", "field", "menuitem", "checkbox", "select"];
const CONTAINER_ROLES = ["dialog", "form", "terminal"];
export const ROLES = ["text", ...CONTROL_ROLES, ...CONTAINER_ROLES];

export const isControl = ({ role = "", goto }: Region): boolean => goto !== undefined || CONTROL_ROLES.includes(role);
export const isContainer = ({ role = "" }: Region): boolean => CONTAINER_ROLES.includes(role);

export const patchRegion = (draft: Draft, screen: string, index: number, patch: Partial<Region>): Draft =>
  changeScreen(draft, screen, ({ regions }) => ({ regions: patchAt(regions, index, patch) }));

function accountsFor(region: Region, proposed: Box): boolean {
  const isAlike = (outer: Box, inner: Box) => encloses(outer, inner) && areaOf(outer) < CONTAINER_RATIO * areaOf(inner);
  const isItsLabel = region.text !== undefined && !isContainer(region) && encloses(region.box, proposed);
  return isItsLabel || isAlike(region.box, proposed) || isAlike(proposed, region.box);
}

/** The proposals that repeat no region of the author's, whose corrections must survive a second reading. */
export const freshProposals = (existing: Region[], proposed: Region[]): Region[] =>
  proposed.filter(({ box }) => !existing.some((region) => accountsFor(region, box)));

/** The smallest region under a point, which is the one that a click means. */
export const regionAt = (screen: LayeredScreen, point: Point): Region | undefined =>
  smallest(visibleRegions(screen).filter((region) => contains(region.box, point)));

export const regionName = (region: Region): string => region.text?.trim() || `Unnamed ${region.role ?? "region"}`;

/** Registers a region's text as a new governed object, and marks the region as showing it. */
export function governRegion(draft: Draft, screen: string, index: number, label: string): Draft {
  const value = draft.screens.find(({ id }) => id === screen)?.regions[index]?.text?.trim();
  if (!value) return draft;
  const objects = draft.policy?.objects ?? [];
  const id = newObjectName(draft.policy ?? {});
  const policy = { ...draft.policy, objects: [...objects, { id, label, fields: { value } }] };
  return patchRegion({ ...draft, policy }, screen, index, { object: id });
}

/**
 * Corrects a region's text, and with it the registered value that was copied from it. `start` is the draft before the
 * typing began: a text that is emptied leaves the value as it was then, and not as its last letter.
 */
export function correctText(draft: Draft, screen: string, index: number, text: string, start = draft): Draft {
  const region = start.screens.find(({ id }) => id === screen)?.regions[index];
  const corrected = patchRegion(draft, screen, index, { text: text || undefined });
  if (!region?.object || !start.policy?.objects) return corrected;
  const follow = (value: string | number) => (value === region.text?.trim() && text.trim()) || value;
  const objects = start.policy.objects.map((object) => {
    if (object.id !== region.object) return object;
    const fields = Object.entries(object.fields).map(([name, value]) => [name, follow(value)] as const);
    return { ...object, fields: Object.fromEntries(fields) };
  });
  return { ...corrected, policy: { ...draft.policy, objects } };
}

export const addRegions = (draft: Draft, screen: string, added: Region[]): Draft =>
  changeScreen(draft, screen, ({ regions }) => ({ regions: [...regions, ...added] }));

/** Replaces the policy. A region follows its object through a renaming, and is unmarked when the object goes. */
export function setPolicy(draft: Draft, policy: Policy): Draft {
  const [before, after] = [draft.policy?.objects ?? [], policy.objects ?? []];
  const follow = (region: Region): Region => {
    const index = before.findIndex(({ id }) => id === region.object);
    if (index < 0 || after.some(({ id }) => id === region.object)) return region;
    return { ...region, object: before.length === after.length ? after[index]?.id : undefined };
  };
  const screens = draft.screens.map((screen) => ({ ...screen, regions: screen.regions.map(follow) }));
  return { ...draft, policy, screens };
}

export const removeRegion = (draft: Draft, screen: string, index: number): Draft =>
  changeScreen(draft, screen, ({ regions }) => ({ regions: regions.toSpliced(index, 1) }));
