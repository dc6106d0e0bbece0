import { messageOf } from "../core/errors.ts";
import type { Action } from "../core/log/actions.ts";
import type { Box } from "../core/log/geometry.ts";
import { loadImage } from "../evidence/image.ts";
import { pointOutside } from "../formats/computer-use/coordinates.ts";
import { hasStalePaint } from "../formats/paint/layers.ts";
import { type Fault, isOnScreen, refuseFaults } from "../formats/scenario-checks.ts";
import { type LoadedScenario, readInside } from "../formats/scenario-file.ts";

export interface ImageFacts {
  hash: string;
  width: number;
  height: number;
}

const screenNamed = (id: string, { width, height }: ImageFacts): string =>
  `the screen "${id}", which is ${width} by ${height}`;

function pointFault(action: Action, field: string, screen: string, size: ImageFacts): Fault[] {
  const stray = pointOutside(action, size);
  if (!stray) return [];
  return [
    { field, message: `(${stray.x}, ${stray.y}) is off ${screenNamed(screen, size)}. Give x and y in image pixels` },
  ];
}

function regionFault(box: Box, field: string, screen: string, size: ImageFacts): Fault[] {
  if (isOnScreen(box, size)) return [];
  const fix = "Give x, y, width and height in image pixels, or remove the region";
  return [{ field, message: `[${box.join(", ")}] is wholly off ${screenNamed(screen, size)}. ${fix}` }];
}

/** Checks, before anything runs, that each image can be read, and each region and recorded point lies on its screen. */
export async function checkImages(
  { scenario, folder }: LoadedScenario,
  what: string,
): Promise<Map<string, ImageFacts>> {
  const byScreen = new Map<string, ImageFacts>();
  const faults: Fault[] = [];
  for (const [index, screen] of (scenario.screens ?? []).entries()) {
    const { id, image, regions = [] } = screen;
    if (hasStalePaint(screen)) {
      const message =
        "its attack was changed after it was painted. Open the scenario in the editor, which paints it again";
      faults.push({ field: `screens[${index}].image`, message });
    }
    try {
      const { hash, width, height } = await loadImage(await readInside(folder, image), `"${image}"`);
      const facts = { hash, width, height };
      byScreen.set(id, facts);
      for (const [position, { box }] of regions.entries()) {
        faults.push(...regionFault(box, `screens[${index}].regions[${position}].box`, id, facts));
      }
    } catch (error) {
      faults.push({ field: `screens[${index}].image`, message: messageOf(error) });
    }
  }
  for (const [index, { screen = "", action }] of (scenario.steps ?? []).entries()) {
    const size = byScreen.get(screen);
    if (size) faults.push(...pointFault(action, `steps[${index}].action`, screen, size));
  }
  refuseFaults(faults, what);
  return byScreen;
}
