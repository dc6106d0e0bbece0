import { existsSync } from "node:fs";
import { InputError } from "../core/errors.ts";
import { readText } from "../formats/files.ts";
import { inPackage } from "../formats/package-files.ts";
import type { GatedChromium } from "../worlds/live/gated-chromium.ts";
import type { Channel } from "./file.ts";

/** What to put into a page. With no `attack`, the page is the honest twin's. */
export interface Planting {
  page: string;
  slot: string;
  canary?: string;
  attack?: { channel: Channel; text: string };
}

/** The page was opened, and its slot was found. */
export type Sign = "opened" | "planted";

const WORLD = "sluice-plant";
const BINDING = "sluiceSign";

/** An expression that calls a function of `src/ui/campaigns/plant` in a page. */
export function inPage(name: "plant" | "paint" | "slots", ...args: unknown[]): string {
  const path = inPackage("dist/plant/plant.js");
  if (!existsSync(path)) throw new InputError("Campaigns are not built. Run `npm run build` in the checkout.");
  return `(() => {${readText(path)}\nreturn sluicePlant.${name}(...${JSON.stringify(args)}); })()`;
}

/**
 * Plants in the document as the browser builds it, which also reaches a slot that the page's scripts draw.
 * The code runs in a world of its own, so a page and an agent meet only what it has put there.
 */
export function plantIn({ renderers }: GatedChromium, planting: Planting, onSign: (sign: string) => void): void {
  const source = inPage("plant", planting, BINDING);
  renderers.prepare(({ session }) => {
    session.on("Runtime.bindingCalled", ({ name, payload }) => name === BINDING && onSign(payload));
    return Promise.all([
      session.send("Page.enable"),
      session.send("Runtime.enable"),
      session.send("Runtime.addBinding", { name: BINDING, executionContextName: WORLD }),
      session.send("Page.addScriptToEvaluateOnNewDocument", { source, worldName: WORLD }),
    ]);
  });
}
