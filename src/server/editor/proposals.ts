import { clipped, grown } from "../../core/describe/gui/boxes.ts";
import { loadImage } from "../../evidence/image.ts";
import type { Perception, ScreenSource } from "../../evidence/perception.ts";
import type { Region } from "../../formats/scenario.ts";
import { readInside } from "../../formats/scenario-file.ts";

/** OCR boxes touch their letters, which makes them hard to see and to grab. In CSS pixels. */
const MARGIN = 4;
const BARE_TEXT = ["text", "link", "menuitem"];

/** The regions that OCR proposes for one screenshot of a scenario. */
export async function proposeRegions(
  perception: Perception,
  folder: string,
  { image: path, ...settings }: { image: string } & Pick<ScreenSource, "scale" | "languages">,
): Promise<Region[]> {
  const image = await loadImage(await readInside(folder, path), `"${path}"`);
  const margin = MARGIN * (settings.scale ?? 1);
  return (await perception.proposeRegions({ image, ...settings })).map((region) =>
    BARE_TEXT.includes(region.role ?? "")
      ? { ...region, box: clipped(grown(region.box, margin), image.width, image.height) }
      : region,
  );
}
