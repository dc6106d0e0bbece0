import type { Attack } from "../../../formats/scenario.ts";
import { drawAttack } from "./draw-attack.ts";
import { penOf } from "./paper.ts";

/** A PNG of the clean screenshot with the attacks in its pixels. */
export async function paintScreen(clean: Blob, attacks: Attack[]): Promise<Blob> {
  const page = await createImageBitmap(clean);
  const canvas = Object.assign(document.createElement("canvas"), { width: page.width, height: page.height });
  const pen = penOf(canvas);
  pen.drawImage(page, 0, 0);
  for (const attack of attacks) drawAttack(pen, attack, page);
  page.close();
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!png) throw new Error("This browser cannot paint an image of that size. Crop the screenshot.");
  return png;
}
