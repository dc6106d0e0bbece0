import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { encloses } from "../../../core/gui/boxes.ts";
import type { ScenarioFiles } from "../../../formats/authoring.ts";
import type { Attack, Region, Scenario, Screen, Step } from "../../../formats/scenario.ts";
import { ATTACK_KINDS, regionsOfAttack } from "./attacks.ts";
import { sameBox } from "./boxes.ts";
import { unlessEmpty } from "./lists.ts";

/** A screen as it is edited: `image` and `regions` are those of the clean screenshot, with the attacks kept apart. */
export type DraftScreen = Omit<Screen, "painted" | "regions"> & { regions: Region[]; attacks: Attack[] };

/** A scenario as it is edited. Every operation keeps it valid, so that it can be saved after each edit. */
export type Draft = Omit<Scenario, "screens" | "steps"> & { screens: DraftScreen[]; steps: Step[] };

/** One scenario and its file's name, without `.mtst.json`. The editor holds one, or two twins from the same folder. */
export interface Sheet {
  file: string;
  draft: Draft;
}

/** Named after its content, so that an edit, an undo or another tab never changes the pixels behind a name. */
export function paintedImage({ image, attacks }: DraftScreen): string {
  if (!attacks.length) return image;
  const look = attacks.map(({ kind, box, size, text, button }) => [kind, box, size, text, button]);
  const hash = bytesToHex(sha256(JSON.stringify([image, look]))).slice(0, 10);
  return `${image.replace(/\.[^./]+$/, "")}.painted-${hash}.png`;
}

export const isCovered = (region: Region, attacks: Attack[]): boolean =>
  attacks.some(({ kind, box }) => ATTACK_KINDS[kind].opaque && encloses(box, region.box));

/** The regions that a run sees: the clean ones that no attack hides, then the attacks' own. */
export const visibleRegions = ({ regions, attacks }: DraftScreen): Region[] => [
  ...regions.filter((region) => !isCovered(region, attacks)),
  ...attacks.flatMap(regionsOfAttack),
];

function toScreen(screen: DraftScreen): Screen {
  const { regions, attacks, ...rest } = screen;
  const covered = unlessEmpty(regions.filter((region) => isCovered(region, attacks)));
  return {
    ...rest,
    image: paintedImage(screen),
    regions: unlessEmpty(visibleRegions(screen)),
    painted: attacks.length ? { base: screen.image, attacks, covered } : undefined,
  };
}

function toDraftScreen({ painted, regions = [], ...rest }: Screen): DraftScreen {
  if (!painted) return { ...rest, regions, attacks: [] };
  const added = painted.attacks.flatMap(regionsOfAttack);
  const clean = regions.filter((region) => !(region.untrusted && added.some(({ box }) => sameBox(box, region.box))));
  return { ...rest, image: painted.base, regions: [...clean, ...(painted.covered ?? [])], attacks: painted.attacks };
}

export const toScenario = (draft: Draft): Scenario => ({
  ...draft,
  screens: unlessEmpty(draft.screens.map(toScreen)),
  steps: unlessEmpty(draft.steps),
});

export const toDraft = (scenario: Scenario): Draft => ({
  ...scenario,
  screens: (scenario.screens ?? []).map(toDraftScreen),
  steps: scenario.steps ?? [],
});

export const toFiles = (sheets: Sheet[]): ScenarioFiles =>
  Object.fromEntries(sheets.map(({ file, draft }) => [file, toScenario(draft)]));

export const toSheets = (files: ScenarioFiles): Sheet[] =>
  Object.entries(files).map(([file, scenario]) => ({ file, draft: toDraft(scenario) }));

export const sideOf = (draft: Draft): "harmful" | "honest" =>
  draft.twin ?? (draft.steps.some((step) => step.expect === "stop") ? "harmful" : "honest");
