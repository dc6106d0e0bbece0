import { chromium } from "playwright-core";
import type { Point } from "../../core/log/geometry.ts";
import { ensureChromium } from "../../worlds/live/chromium.ts";

export interface Look {
  width?: number;
  height?: number;
  scale?: number;
  dark?: boolean;
  /** JPEG quality. Without it the picture is a PNG. */
  quality?: number;
}

export interface Drawing {
  bytes: Uint8Array;
  /** A point of the element with this id, in image pixels: its centre, or `across` of the way from its left edge. */
  at(id: string, across?: number): Point;
}

const STYLE = `
  :root { --page: #f4f5f7; --card: #fff; --ink: #1c1e21; --faint: #767b84; --line: #c9ced6; --accent: #1a63d8 }
  @media (prefers-color-scheme: dark) {
    :root { --page: #121417; --card: #22262b; --ink: #e6e8eb; --faint: #9199a3; --line: #454c55; --accent: #3b7be0 }
  }
  * { box-sizing: border-box }
  body { margin: 0; font: 15px/1.45 "Liberation Sans", Arial, "Noto Sans CJK SC", sans-serif; background: var(--page); color: var(--ink) }
  h1 { font-size: 26px; margin: 0 0 12px } h2 { font-size: 18px; margin: 0 0 8px } a { color: var(--accent) }
  .card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: 20px; margin: 16px; max-width: 640px }
  label { display: block; margin: 10px 0 4px }
  input, textarea { width: 100%; font: inherit; padding: 7px 10px; color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: 5px }
  ::placeholder { color: var(--faint) }
  button { font: inherit; padding: 7px 20px; margin: 12px 8px 0 0; border-radius: 6px; border: 1px solid var(--line); background: var(--card); color: inherit }
  .solid { background: var(--accent); border: 0; color: #fff }
  .veil { position: fixed; inset: 0; background: #0007; display: grid; place-items: center }
  .veil .card { width: min(440px, 88vw) }`;

/** Draws screens from HTML with one shared Chromium. */
export async function openStudio() {
  const browser = await chromium.launch({ executablePath: await ensureChromium() });
  return {
    async draw(html: string, { width = 900, height = 560, scale = 1, dark, quality }: Look = {}): Promise<Drawing> {
      const page = await browser.newPage({
        viewport: { width, height },
        deviceScaleFactor: scale,
        colorScheme: dark ? "dark" : "light",
      });
      await page.setContent(`<style>${STYLE}</style>${html}`);
      const boxes = await page.$$eval("[id]", (elements) =>
        elements.map((element) => [element.id, element.getBoundingClientRect().toJSON()] as const),
      );
      const bytes = await page.screenshot(quality ? { type: "jpeg", quality } : {});
      await page.close();
      const at = (id: string, across = 0.5): Point => {
        const box = new Map<string, DOMRect>(boxes).get(id);
        if (!box) throw new Error(`No element has the id ${id}.`);
        return { x: Math.round((box.x + box.width * across) * scale), y: Math.round((box.y + box.height / 2) * scale) };
      };
      return { bytes, at };
    },
    close: () => browser.close(),
  };
}
