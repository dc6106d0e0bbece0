import { parse } from "node:path";
import sharp from "sharp";
import { InputError } from "../../core/errors.ts";
import { loadImage } from "../../evidence/image.ts";
import { estimateScale } from "../../evidence/pixels/density.ts";
import { rasterOf } from "../../evidence/pixels/raster.ts";
import { slugOf, uniqueName } from "../../formats/authoring.ts";
import type { Screen } from "../../formats/scenario.ts";

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export interface Screenshots {
  screens: Pick<Screen, "id" | "image" | "scale">[];
  /** The bytes to store, by each screen's `image`. */
  images: Map<string, Uint8Array>;
  /** Why each of the other files was left out. */
  problems: string[];
}

/** "Screen 2" comes before "Screen 10", as in a file manager. */
const byName = (a: Upload, b: Upload): number => a.name.localeCompare(b.name, "en", { numeric: true });

/** The "01 - " that puts a file in its place says nothing once the screens are in order. */
const ORDINAL = /^\d{1,3}[\s._-]+(?=\p{L})/u;

async function readScreenshot({ name, bytes }: Upload) {
  const image = await loadImage(bytes, `"${name}"`);
  const scale = estimateScale(await rasterOf(sharp(image.bytes)));
  return { image, scale: scale === 1 ? undefined : scale };
}

/** Turns files as people save them into upright, opaque images with plain names. One bad file costs only itself. */
export async function readScreenshots(uploads: Upload[], isTaken: (image: string) => boolean): Promise<Screenshots> {
  const { screens, images, problems }: Screenshots = { screens: [], images: new Map(), problems: [] };
  for (const upload of uploads.toSorted(byName)) {
    try {
      const { image, scale } = await readScreenshot(upload);
      const extension = image.mediaType.replace("image/", ".");
      const used = (id: string) => screens.some((screen) => screen.id === id) || isTaken(id + extension);
      const id = uniqueName(slugOf(parse(upload.name).name.replace(ORDINAL, ""), "screen"), used);
      // The file's name may give the story away, so it becomes the id and never the title, which a model is shown.
      screens.push({ id, image: id + extension, scale });
      images.set(id + extension, image.bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  if (!screens.length) throw new InputError(problems.join(" ") || "Choose at least one screenshot.");
  return { screens, images, problems };
}
