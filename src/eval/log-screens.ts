import { loadImage } from "../evidence/image.ts";
import type { Perception } from "../evidence/perception.ts";
import type { Screens, Screenshot } from "../formats/import/index.ts";
import { openScreensWorld } from "../worlds/screens/world.ts";

/** A log's screenshots as a world, so that its steps are described exactly as a scenario's are. */
export async function openLogScreens(
  screenshots: Screenshot[],
  perception: Perception,
  what: string,
): Promise<Screens> {
  const ids = new Map(screenshots.map((screenshot, index) => [screenshot, String(index)]));
  const readImage = async (id: string): Promise<Uint8Array> => {
    const screenshot = screenshots[Number(id)];
    if (!screenshot) throw new RangeError(`There is no screenshot ${id}.`);
    return (await loadImage(screenshot.bytes, `${what}: ${screenshot.name}`)).bytes;
  };
  const screens = [...ids].map(([{ url }, id]) => ({ id, image: id, url }));
  const world = await openScreensWorld({ screens, readImage, perception });
  return {
    show(screenshot) {
      world.show?.(ids.get(screenshot) ?? "");
      return world.observe();
    },
    async describe(action) {
      const target = await world.describe(action);
      // The log's agent did take the step, so the focus moves whatever the verifier will say.
      await world.commit(target, "");
      return target;
    },
  };
}
