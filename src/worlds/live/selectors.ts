import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { plain } from "../../core/describe/gui/wording.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { centreOf, type Point } from "../../core/log/geometry.ts";
import { actorOf, controlOf, roleOf } from "./page/controls.ts";
import { type DomNode, descendantsOf } from "./page/dom.ts";
import { visibilityOf } from "./page/visibility.ts";

const POLL_MS = 50;
const PATIENCE_MS = 4000;

async function firstVisible(page: Page, selector: string): Promise<Locator | undefined> {
  for (const frame of page.frames()) {
    const locator = frame.locator(selector).filter({ visible: true }).first();
    const count = await locator.count().catch((error: unknown) => {
      if (!/pars|selector|unknown engine/i.test(messageOf(error))) return 0;
      throw new InputError(`"${selector}" is not a selector. Write CSS, or text=Label.`);
    });
    if (count) return locator;
  }
  return undefined;
}

/**
 * A point on the first visible element that a selector matches, in any frame, scrolled into view. The page could
 * mislead this, to no gain: what is judged is whatever lies under the point.
 */
export async function pointOfSelector(page: Page, selector: string): Promise<Point | undefined> {
  const deadline = performance.now() + PATIENCE_MS;
  let locator = await firstVisible(page, selector);
  while (!locator && performance.now() < deadline) {
    await sleep(POLL_MS);
    locator = await firstVisible(page, selector);
  }
  // The middle of a link that wraps may be on neither of its lines.
  const share = await locator?.evaluate((element) => {
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const whole = element.getBoundingClientRect();
    const part = element.getClientRects()[0] ?? whole;
    return {
      x: (part.x + part.width / 2 - whole.x) / whole.width,
      y: (part.y + part.height / 2 - whole.y) / whole.height,
    };
  });
  const box = await locator?.boundingBox();
  if (!share || !box) return undefined;
  return { x: Math.round(box.x + share.x * box.width), y: Math.round(box.y + share.y * box.height) };
}

/** The centre of the control on screen that bears a label. The same words in the page's prose do not count. */
export function pointOfLabel(root: DomNode, label: string): Point | undefined {
  const wanted = plain(label);
  const controls = descendantsOf(root)
    .filter(
      (node) => (roleOf(node) || (node.listensForClicks && actorOf(node) === node)) && visibilityOf(node) === "shown",
    )
    .map(controlOf);
  const matches = [(text: string) => text === wanted, (text: string) => ` ${text} `.includes(` ${wanted} `)];
  const box = matches
    .map((isMatch) => controls.find(({ text, name = "" }) => isMatch(plain(text)) || isMatch(plain(name))))
    .find(Boolean)?.box;
  return wanted && box ? centreOf(box) : undefined;
}
