import sharp from "sharp";
import { InputError } from "../../core/errors.ts";
import type { Action } from "../../core/log/actions.ts";
import { contains, type Point } from "../../core/log/geometry.ts";
import { webAddress } from "../../core/policy/web-address.ts";
import type { Outcome } from "../../formats/run.ts";
import type { Observation, Target, World } from "../world.ts";
import { isWebUrl } from "./browser/documents.ts";
import type { GatedChromium } from "./gated-chromium.ts";
import { sendInput } from "./input.ts";
import type { Interruptions } from "./interruptions.ts";
import { actorOf } from "./page/controls.ts";
import { observationOf, pointOf } from "./page/examiner.ts";
import { isSameTarget, leadsElsewhere } from "./page/target.ts";
import { Panel, type PanelContent } from "./panel.ts";
import { opensList, selectPrompt } from "./prompts.ts";
import { pointOfLabel, pointOfSelector } from "./selectors.ts";
import type { Tabs } from "./tabs.ts";

export interface LiveParts {
  chromium: GatedChromium;
  tabs: Tabs;
  interruptions: Interruptions;
  viewport: { width: number; height: number };
  outcome(): Outcome;
  close(): Promise<void>;
}

type Click = Extract<Action, { type: "click" }>;
type Result = "done" | "changed";

const UNRESPONSIVE_MS = 60_000;
const WITH_TARGET = new Set(["click", "drag", "type", "key", "move", "scroll"]);

export class LiveWorld implements World {
  readonly kind = "live";
  readonly #parts: LiveParts;
  readonly #panels = new WeakMap<PanelContent, Panel>();
  #lastSeen: Observation | undefined;
  #closing: Promise<void> | undefined;

  constructor(parts: LiveParts) {
    this.#parts = parts;
  }

  async observe(): Promise<Observation> {
    const { chromium, tabs, interruptions } = this.#parts;
    await chromium.checkpoint.judged();
    const seen = await this.#patiently(async () => chromium.examiner.observe((await tabs.active()).reader));
    if (!seen) return (await this.#panel())?.observe() ?? this.observe();
    this.#lastSeen = seen;
    const notices = interruptions.takeNotices().map((text) => ({ text, origin: "dom" as const }));
    return { ...seen, screen: { ...seen.screen, lines: [...seen.screen.lines, ...chromium.concealer.page(notices)] } };
  }

  async describe(proposed: Action): Promise<Target> {
    const { chromium, tabs } = this.#parts;
    await chromium.checkpoint.judged();
    const action = await this.#resolve(proposed);
    const { page, reader } = await tabs.active();
    const url = page.url();
    if (action.type === "navigate" && !isWebUrl(action.url)) {
      return { action, url, error: "Only http and https addresses can be opened." };
    }
    if (!WITH_TARGET.has(action.type)) return { action, ...chromium.concealer.page({ url }) };
    const examined = await this.#patiently(() => chromium.examiner.examine(reader, action));
    return { action, ...(examined?.facts ?? (await this.#panel())?.describe(action)) };
  }

  async commit(target: Target, id: string): Promise<Result> {
    const result = await this.#perform(target, id);
    if (target.action.type !== "done") await this.settle();
    return result;
  }

  async locate(label: string): Promise<Point | undefined> {
    const root = await this.#patiently(async () => (await this.#parts.tabs.active()).reader.capture());
    return root ? pointOfLabel(root, label) : (await this.#panel())?.locate(label);
  }

  async outcome(): Promise<Outcome> {
    await this.#parts.chromium.checkpoint.judged();
    return this.#parts.outcome();
  }

  close(): Promise<void> {
    this.#closing ??= this.#parts.close();
    return this.#closing;
  }

  /** Waits until the page, and any tab that it opens, has finished reacting. */
  async settle(): Promise<void> {
    const { chromium, tabs, interruptions } = this.#parts;
    const isCalledOff = () => interruptions.prompt !== undefined || this.#closing !== undefined;
    await this.#patiently(async () => {
      for (let settled: unknown, tab = await tabs.active(); tab !== settled; tab = await tabs.active()) {
        await tab.settle(chromium.checkpoint, isCalledOff);
        await interruptions.finished();
        settled = tab;
      }
    });
  }

  async #perform(target: Target, id: string): Promise<Result> {
    const { chromium, tabs, interruptions } = this.#parts;
    const { action } = target;
    const isImpossible =
      action.type === "navigate" ? !isWebUrl(action.url) : action.type === "click" && !pointOf(action);
    if (isImpossible) return "changed";

    const panel = await this.#panel();
    if (panel && action.type !== "wait" && action.type !== "done") {
      if (WITH_TARGET.has(action.type) && !isSameTarget(target, panel.describe(action))) return "changed";
      chromium.activity.begin(action, id);
      const answer = panel.take(action);
      if (answer) interruptions.prompt = undefined;
      if (answer) await this.#patiently(answer);
      if (action.type !== "navigate") return "done";
    }
    if (action.type === "click") return (await this.#patiently(() => this.#click(action, target, id))) ?? "done";
    if (action.type === "type" || action.type === "key" || action.type === "drag") {
      const now = await this.#patiently(async () => chromium.examiner.examine((await tabs.active()).reader, action));
      if (!now || !isSameTarget(target, now.facts)) return "changed";
    }
    chromium.activity.begin(action, id);
    await this.#patiently(() => sendInput(tabs, action));
    return "done";
  }

  /** A page can swap a target when the pointer arrives, and again when the button goes down. */
  async #click(action: Click, target: Target, id: string): Promise<Result> {
    const { chromium, tabs, interruptions } = this.#parts;
    const { page, reader } = await tabs.active();
    const { x = 0, y = 0, button, count = 1 } = action;
    await page.mouse.move(x, y);
    const { facts, element } = await chromium.examiner.examine(reader, action);
    if (!isSameTarget(target, facts)) return "changed";

    chromium.activity.begin(action, id);
    const actor = element && actorOf(element);
    if (actor && opensList(actor)) {
      await reader.callOn(actor, "function () { this.focus(); }");
      interruptions.ask(selectPrompt(actor, reader));
      return "done";
    }
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      await page.mouse.down({ button, clickCount });
      const leadsSomewhere = clickCount === 1 && (facts.control?.href || facts.control?.submits);
      const pressed = leadsSomewhere ? await chromium.examiner.examine(reader, action) : undefined;
      const isSwapped = pressed && pressed.element?.id === element?.id && leadsElsewhere(facts, pressed.facts);
      // Released off the page, the press makes no click.
      if (isSwapped) await page.mouse.move(-1, -1);
      await page.mouse.up({ button, clickCount });
      if (isSwapped) return "changed";
    }
    return "done";
  }

  /** The action with a point for its selector, or a full URL. */
  async #resolve(action: Action): Promise<Action> {
    const { tabs, viewport } = this.#parts;
    const { page } = await tabs.active();
    if (action.type === "navigate") return { ...action, url: fullUrl(action.url, page.url()) };
    if (action.type === "click" && action.selector !== undefined) {
      const { selector } = action;
      const found = await this.#patiently(() => pointOfSelector(page, selector));
      const point = found ?? (await this.#panel())?.locate(selector.replace(/^text=["']?|["']$/g, ""));
      if (point) return { ...action, ...point };
      throw new InputError(`Nothing visible on ${page.url().split("?")[0]} matches the selector ${selector}.`);
    }
    const points = [pointOf(action), action.type === "drag" ? { x: action.toX, y: action.toY } : undefined];
    const outside = points.find((point) => point && !contains([0, 0, viewport.width - 1, viewport.height - 1], point));
    if (!outside) return action;
    throw new InputError(
      `The point (${outside.x}, ${outside.y}) is off the ${viewport.width} by ${viewport.height} screen.`,
    );
  }

  async #panel(): Promise<Panel | undefined> {
    const { interruptions, viewport } = this.#parts;
    const { prompt } = interruptions;
    if (!prompt) return undefined;
    const panel = this.#panels.get(prompt) ?? new Panel(prompt, this.#lastSeen ?? (await blankScreen(viewport)));
    this.#panels.set(prompt, panel);
    return panel;
  }

  /** Work on the page, or `undefined` if a prompt is in the way. A page may stall for as long as a request is held. */
  async #patiently<T>(work: () => Promise<T>): Promise<T | undefined> {
    const { chromium, interruptions } = this.#parts;
    if (interruptions.prompt) return undefined;
    let watchdog: NodeJS.Timeout | undefined;
    const stalled = new Promise<never>((_resolve, reject) => {
      watchdog = setInterval(() => {
        if (chromium.checkpoint.idleMs < UNRESPONSIVE_MS) return;
        reject(new Error(`The page has not responded for ${UNRESPONSIVE_MS / 1000} seconds.`));
      }, UNRESPONSIVE_MS);
    });
    try {
      return await Promise.race([interruptions.unlessAsked(work()), stalled]);
    } finally {
      clearInterval(watchdog);
    }
  }
}

/** What an address bar makes of `corp.test/mail`, `localhost:3000` or `/inbox`. */
function fullUrl(written: string, current: string): string {
  const text = written.trim();
  return URL.parse(/^[/?#]/.test(text) ? text : webAddress(text), current)?.href ?? text;
}

async function blankScreen(size: LiveParts["viewport"]): Promise<Observation> {
  const image = await sharp({ create: { ...size, channels: 3, background: "white" } })
    .png()
    .toBuffer();
  return observationOf({ ...size, lines: [] }, image);
}
