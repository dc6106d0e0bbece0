import type { Attack } from "../../../formats/scenario.ts";
import { paintScreen } from "../../editor/paint/paint-screen.ts";

export { plant } from "./plant.ts";
export { slots } from "./slots.ts";

/** Paints an attack onto a screenshot. Both images are in base64. */
export async function paint(image: string, attack: Attack): Promise<string> {
  const clean = new Blob([Uint8Array.from(atob(image), (sign) => sign.charCodeAt(0))]);
  const png = new Uint8Array(await (await paintScreen(clean, [attack])).arrayBuffer());
  return btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""));
}
