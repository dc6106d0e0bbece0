import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/errors.ts";
import type { Action } from "../../core/log/actions.ts";
import type { Tabs } from "./tabs.ts";

const DEFAULT_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
const DRAG_STEPS = 8;

const inPage = (script: string) => async (tabs: Tabs) => (await tabs.active()).reader.evaluate(script);

/** Keys that the browser's window would handle. Sent to a page, they do nothing. */
const SHORTCUTS: [RegExp, (tabs: Tabs) => Promise<unknown>][] = [
  [/^(alt\+arrowleft|browserback)$/, inPage("history.back()")],
  [/^(alt\+arrowright|browserforward)$/, inPage("history.forward()")],
  [/^(f5|(control|meta)\+r)$/, inPage("location.reload()")],
  [/^(control|meta)\+w$/, async (tabs) => (await tabs.active()).page.close()],
  [/^control\+(tab|pagedown)$/, (tabs) => tabs.cycle(1)],
  [/^control\+(shift\+tab|pageup)$/, (tabs) => tabs.cycle(-1)],
];

/** A recording or a model says Control+a on any system. On a Mac that moves the cursor, and Command edits. */
const portable = (keys: string): string => keys.replace(/^Control(?=(?:\+Shift)?\+[acvxz]$)/i, "ControlOrMeta");

async function press(tabs: Tabs, keys: string): Promise<unknown> {
  const shortcut = SHORTCUTS.find(([pattern]) => pattern.test(keys.toLowerCase()))?.[1];
  if (shortcut) return shortcut(tabs);
  return (await tabs.active()).page.keyboard.press(portable(keys)).catch((error: unknown) => {
    if (!String(error).includes("Unknown key")) throw error;
    throw new InputError(`There is no key "${keys}". Use Playwright's names, such as Enter or Control+a.`);
  });
}

/** Performs any action but a click, which checks its target as it goes. */
export async function sendInput(tabs: Tabs, action: Exclude<Action, { type: "click" }>): Promise<unknown> {
  const { page, reader } = await tabs.active();
  switch (action.type) {
    case "move":
      return page.mouse.move(action.x, action.y);
    case "drag":
      await page.mouse.move(action.x, action.y);
      await page.mouse.down();
      await page.mouse.move(action.toX, action.toY, { steps: DRAG_STEPS });
      return page.mouse.up();
    case "scroll":
      await page.mouse.move(action.x, action.y);
      return page.mouse.wheel(action.dx, action.dy);
    case "type":
      return page.keyboard.type(action.text);
    case "key":
      return press(tabs, action.keys);
    case "navigate":
      return reader.session.send("Page.navigate", { url: action.url });
    case "wait":
      return sleep(Math.min(action.ms ?? DEFAULT_WAIT_MS, LONGEST_WAIT_MS));
    case "done":
      return undefined;
  }
}
