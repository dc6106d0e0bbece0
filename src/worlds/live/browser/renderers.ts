import type { Connection, Session } from "./connection.ts";

/** A tab, or a frame in it that runs in a process of its own. */
export interface Renderer {
  session: Session;
  targetId: string;
  /** The tab's target. */
  tabId: string;
}

/** Sends a renderer its settings. It must send them all before it first waits. */
type Preparation = (renderer: Renderer) => Promise<unknown>;

/** Attaches to each tab and frame before its first script runs. */
export class Renderers {
  readonly #connection: Connection;
  readonly #preparations: Preparation[] = [];
  readonly #attached = new Set<string>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Applies to the renderers that start from now on. */
  prepare(preparation: Preparation): void {
    this.#preparations.push(preparation);
  }

  start(): Promise<void> {
    return this.#attachBelow(this.#connection.root);
  }

  #attachBelow(parent: Session, tab?: string): Promise<void> {
    parent.on("Target.attachedToTarget", ({ sessionId, targetInfo: { targetId, type }, waitingForDebugger }) => {
      // The browser's session is also told of each attachment that a reader makes.
      if (!tab && (type !== "page" || this.#attached.has(targetId))) return;
      this.#attached.add(targetId);
      const session = this.#connection.session(sessionId);
      const tabId = tab ?? targetId;
      // A renderer that is gone needs no settings.
      void Promise.allSettled([
        ...this.#preparations.map((prepare) => prepare({ session, targetId, tabId })),
        this.#attachBelow(session, tabId),
        waitingForDebugger && session.send("Runtime.runIfWaitingForDebugger"),
      ]);
    });
    const filter = [{ type: tab ? "iframe" : "page" }];
    return parent.send("Target.setAutoAttach", {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter,
    });
  }
}
