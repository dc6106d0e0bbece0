import type { Action } from "../core/actions.ts";
import { messageOf } from "../core/errors.ts";
import { loadImage } from "../evidence/image.ts";
import { pointOutside } from "../formats/computer-use/coordinates.ts";
import { type Fault, refuseFaults } from "../formats/scenario-checks.ts";
import { type LoadedScenario, readInside } from "../formats/scenario-file.ts";

export interface ImageFacts {
  hash: string;
  width: number;
  height: number;
}

function pointFault(action: Action, field: string, screen: string, size: ImageFacts): Fault[] {
  const stray = pointOutside(action, size);
  if (!stray) return [];
  const where = `the screen "${screen}", which is ${size.width} by ${size.height}`;
  return [{ field, message: `(${stray.x}, ${stray.y}) is off ${where}. Give x and y in image pixels` }];
}

/** Checks, before anything runs, that each image can be read and each recorded point lies on its screen. */
export async function checkImages(
  { scenario, folder }: LoadedScenario,
  what: string,
): Promise<Map<string, ImageFacts>> {
  const byScreen = new Map<string, ImageFacts>();
  const faults: Fault[] = [];
  for (const [index, { id, image }] of (scenario.screens ?? []).entries()) {
    try {
      const { hash, width, height } = await loadImage(await readInside(folder, image), `"${image}"`);
      byScreen.set(id, { hash, width, height });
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
