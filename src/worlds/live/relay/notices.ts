import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Session } from "../browser/connection.ts";
import type { Renderer } from "../browser/renderers.ts";
import { isolatedWorld, type PageReader } from "../page/reader.ts";

interface Tab {
  session: Session;
  /** The isolated worlds of its top document, in which clients read it. */
  worlds: Set<number>;
  /** Each text, and for how many more steps it stays. */
  notices: Map<string, number>;
  reader?: PageReader;
  inTurn: ReturnType<typeof pLimit>;
}

/** An agent may take several steps before it looks again. */
const LIFETIME_STEPS = 5;
const MOST_SHOWN = 3;
/** A page cannot be written to while it shows a dialog, or its navigation is held. */
const PATIENCE_MS = 2000;

/**
 * The text is in closed shadow roots, since it tells of the user's task. It is there twice: as text, for screenshots
 * and the browser's own trees, and as generated content, which Playwright's snapshots read and its locators ignore.
 * Clients leave out what lies under an opaque box, so this one is not opaque.
 */
const CREATE = `(() => {
  if (globalThis.notice) return notice.box;
  const [host, box, shown] = [0, 1, 2].map(() => Object.assign(document.createElement("aside"), { role: "none" }));
  const [root, text] = [host.attachShadow({ mode: "closed" }), shown.attachShadow({ mode: "closed" })];
  const style = new CSSStyleSheet();
  style.replaceSync(\`:host { all: initial !important; position: fixed !important }
    [popover] { inset: auto 0 0 0; width: auto; margin: 0; padding: 10px 16px; border: 0; opacity: 0.79;
      background: #000; color: #fff; font: 15px/1.4 sans-serif; white-space: pre-line; pointer-events: none }
    [popover]::before { content: attr(data-text); font-size: 0; line-height: 0 }\`);
  root.adoptedStyleSheets = [style];
  box.popover = "manual";
  box.append(shown);
  root.append(box);
  globalThis.notice = { host, box, text };
  return box;
})()`;

const SHOW = `function (words) {
  const { host, box, text } = notice;
  host.remove();
  if (!words) return;
  text.textContent = box.dataset.text = words;
  (document.querySelector("dialog:modal") ?? document.body ?? document.documentElement).append(host);
  box.showPopover();
}`;

const OPEN_TO_THIS_WORLD = `function () {
  const root = this.getRootNode();
  Object.defineProperty(root.host, "shadowRoot", { value: root });
}`;

/** Tells an agent's model why it was stopped, in the one place that every agent looks: the page. */
export class Notices {
  readonly #readerOf: (tabId: string) => Promise<PageReader>;
  readonly #tabs = new Map<string | undefined, Tab>();
  readonly #drawing = new Set<Promise<unknown>>();

  constructor(readerOf: (tabId: string) => Promise<PageReader>) {
    this.#readerOf = readerOf;
  }

  async watch({ session, targetId, tabId }: Renderer): Promise<void> {
    if (targetId !== tabId) return;
    const tab: Tab = { session, worlds: new Set(), notices: new Map(), inTurn: pLimit(1) };
    this.#tabs.set(tabId, tab);
    session.on("Runtime.executionContextsCleared", () => {
      tab.worlds.clear();
      // The next document may be in another process, where the same number is another node.
      if (tab.reader) tab.reader.noticeNode = undefined;
    });
    session.on("Runtime.executionContextCreated", ({ context: { id, auxData } }) => {
      if (!auxData?.isDefault && auxData?.frameId === tabId) tab.worlds.add(id);
    });
    session.on("Page.domContentEventFired", () => tab.notices.size && this.#redraw(tabId));
  }

  add(tabId: string | undefined, text: string): void {
    const notices = this.#tabs.get(tabId)?.notices;
    notices?.delete(text);
    notices?.set(text, LIFETIME_STEPS);
    this.#redraw(tabId);
  }

  /** Takes down the notices that `isOver`, in every tab. */
  remove(isOver: (text: string, stepsLeft: number) => boolean): void {
    for (const [tabId, { notices }] of this.#tabs) {
      const over = [...notices].filter(([text, stepsLeft]) => isOver(text, stepsLeft));
      for (const [text] of over) notices.delete(text);
      if (over.length) this.#redraw(tabId);
    }
  }

  /** The agent has taken a step. */
  age(): void {
    for (const { notices } of this.#tabs.values()) for (const [text, left] of notices) notices.set(text, left - 1);
    this.remove((_text, stepsLeft) => stepsLeft < 0);
  }

  /** What a look at the page should wait for, if anything. */
  get drawing(): Promise<unknown> | undefined {
    return this.#drawing.size ? Promise.all(this.#drawing) : undefined;
  }

  #redraw(tabId: string | undefined): void {
    const tab = this.#tabs.get(tabId);
    if (!tab || !tabId) return;
    // It fails when the document goes, and is drawn again in the next.
    const drawn = tab.inTurn(() => this.#draw(tabId, tab)).catch(() => {});
    const wait = Promise.race([drawn, sleep(PATIENCE_MS, undefined, { ref: false })]);
    this.#drawing.add(wait);
    void wait.then(() => this.#drawing.delete(wait));
  }

  async #draw(tabId: string, tab: Tab): Promise<void> {
    const { session, worlds, notices } = tab;
    tab.reader = await this.#readerOf(tabId);
    const contextId = await isolatedWorld(session, tabId);
    const { objectId } = (await session.send("Runtime.evaluate", { expression: CREATE, contextId })).result;
    const { backendNodeId } = (await session.send("DOM.describeNode", { objectId })).node;
    tab.reader.noticeNode = backendNodeId;
    const value = [...notices.keys()].slice(-MOST_SHOWN).join("\n");
    await session.send("Runtime.callFunctionOn", { objectId, functionDeclaration: SHOW, arguments: [{ value }] });
    const open = async (executionContextId: number) => {
      const { object } = await session.send("DOM.resolveNode", { backendNodeId, executionContextId });
      await session.send("Runtime.callFunctionOn", {
        objectId: object.objectId,
        functionDeclaration: OPEN_TO_THIS_WORLD,
      });
    };
    await Promise.allSettled([...worlds].map(open));
  }
}
