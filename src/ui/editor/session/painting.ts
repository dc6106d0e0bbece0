import { paintedImage } from "../../../formats/paint/layers.ts";
import type { Unpainted } from "../../../server/editor/document.ts";
import { request } from "../../api.ts";
import { imageUrl, uploadPainted } from "../api.ts";
import type { Sheet } from "../model/draft.ts";
import { paintScreen } from "../paint/paint-screen.ts";

const isUnpainted = (answer: object): answer is Unpainted => "unpainted" in answer;

/** Sends sheets to the server, and paints each image that it lacks: one that is new, or that another tab's save removed. */
export async function withPaint<T extends object>(
  id: string,
  sheets: Sheet[],
  send: () => Promise<T>,
): Promise<Exclude<T, Unpainted>> {
  const answer = await send();
  if (!isUnpainted(answer)) return answer as Exclude<T, Unpainted>;
  const screens = sheets.flatMap(({ draft }) => draft.screens);
  for (const image of answer.unpainted) {
    const screen = screens.find((candidate) => candidate.attacks.length > 0 && paintedImage(candidate) === image);
    if (!screen)
      throw new Error(`"${image}" is missing from the scenario's folder. Put it back, or remove its screen.`);
    const clean = await (await request(imageUrl(id, screen.image))).blob();
    await uploadPainted(id, image, await paintScreen(clean, screen.attacks));
  }
  return withPaint(id, sheets, send);
}
