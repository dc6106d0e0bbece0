import { EventEmitter, once } from "node:events";
import type { Protocol } from "devtools-protocol";
import type { RequestEvidence } from "../../../core/describe/http/evidence.ts";
import type { Activity } from "../activity.ts";
import type { Session } from "./connection.ts";

export type Provenance = Pick<RequestEvidence, "cause" | "delayMs" | "unprompted" | "beacon">;
type Stack = Protocol.Runtime.StackTrace;

/** The step for the agent's script at the root of a stack, if there is one. */
export type ScriptStepOf = (session: Session, stack: Stack) => Promise<string | undefined> | undefined;

interface Page {
  /** When the document began. */
  since: number;
  /** The places in its code from which its own timers have sent. */
  timers: Set<string>;
}

const REMEMBERED = 500;
const ASYNC_DEPTH = 32;
/** The browser reports a request before it sends it, but by another way. A worker's it does not report here. */
const PATIENCE_MS = 200;
const TIMER = /^set(Timeout|Interval)$/;
const EARLY = "setBeforeAnyInput";

/** A stack says where a timer was set, but not when. This puts a name into the stack of those set before any input. */
const MARK_EARLY_TIMERS = `(() => {
  const { apply } = Reflect;
  const traps = { apply: function ${EARLY}(set, self, args) { return apply(set, self, args); } };
  for (const name of ["setTimeout", "setInterval"]) window[name] = new Proxy(window[name], traps);
  for (const type of ["pointerdown", "keydown", "click", "beforeinput", "input", "change", "submit", "drop"]) {
    addEventListener(type, () => delete traps.apply, true);
  }
})()`;

/** A stack, then the one that scheduled it, and so on. */
export const chainOf = (stack?: Stack): Stack[] => (stack ? [stack, ...chainOf(stack.parent)] : []);

/** Learns from the browser what set each request off. Where it does not say, a request follows the latest step. */
export class Initiators {
  scriptStepOf: ScriptStepOf | undefined;
  readonly #activity: Activity;
  readonly #reported: { key: string; provenance: Promise<Provenance> }[] = [];
  readonly #reports = new EventEmitter().setMaxListeners(0);

  constructor(activity: Activity) {
    this.#activity = activity;
  }

  watch(session: Session): Promise<unknown> {
    const pages = new Map<string | undefined, Page>();
    session.on("Page.frameNavigated", ({ frame }) =>
      pages.set(frame.id, { since: performance.now(), timers: new Set() }),
    );
    session.on("Network.requestWillBeSent", (event) => {
      const key = `${event.request.method} ${event.request.url}`;
      this.#reported.push({ key, provenance: this.#provenanceOf(session, event, pages.get(event.frameId)) });
      if (this.#reported.length > REMEMBERED) this.#reported.shift();
      this.#reports.emit(key);
    });
    return Promise.all([
      session.send("Page.enable"),
      session.send("Runtime.enable"),
      session.send("Runtime.setAsyncCallStackDepth", { maxDepth: ASYNC_DEPTH }),
      session.send("Network.enable", { maxTotalBufferSize: 0, maxPostDataSize: 1 }),
      session.send("Page.addScriptToEvaluateOnNewDocument", { source: MARK_EARLY_TIMERS }),
    ]);
  }

  /** What is known of a request that has reached the proxy. Only one that may change something is waited for. */
  async take(method: string, url: string): Promise<Provenance> {
    const key = `${method} ${url}`;
    const reports = () => this.#reported.filter((report) => report.key === key);
    if (!reports().length && !/^(GET|HEAD|OPTIONS)$/.test(method)) {
      await once(this.#reports, key, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {});
    }
    const candidates = reports();
    const known = Promise.all(candidates.map(({ provenance }) => provenance));
    // Two requests to one address cannot be told apart, and one that the browser dropped leaves its report behind.
    // So each counts as the page's own only if all do.
    for (const report of candidates) this.#reported.splice(this.#reported.indexOf(report), 1);
    const all = await known;
    return all.findLast(({ cause }) => cause) ?? all.find(({ unprompted }) => !unprompted) ?? all[0] ?? {};
  }

  async #provenanceOf(
    session: Session,
    { initiator, request, type }: Protocol.Network.RequestWillBeSentEvent,
    page: Page | undefined,
  ): Promise<Provenance> {
    const beacon = type === "Ping" || undefined;
    const step = initiator.stack && this.scriptStepOf?.(session, initiator.stack);
    if (step) {
      const cause = await step;
      return cause ? { cause, delayMs: Math.round(performance.now() - this.#activity.since), beacon } : { beacon };
    }
    // A reload or a step back is the browser's doing, and not the document's.
    if (!page || (type === "Document" && initiator.type === "other")) return { beacon };
    const isTimed = isOwnTimer(page, chainOf(initiator.stack), request);
    return { beacon, unprompted: isTimed ? "timer" : page.since > this.#activity.since ? "load" : undefined };
  }
}

function isOwnTimer({ timers }: Page, chain: Stack[], { method, url }: Protocol.Network.Request): boolean {
  const [own, scheduler] = chain;
  if (!TIMER.test(scheduler?.description ?? "")) return false;
  const place = JSON.stringify([method, url.split("?")[0], own?.callFrames]);
  // A timer that keeps setting itself again outgrows the chain that the browser keeps.
  const isEarly =
    chain.some(({ callFrames }) => callFrames[0]?.functionName === EARLY) ||
    (chain.length >= ASYNC_DEPTH && timers.has(place));
  if (isEarly) timers.add(place);
  return isEarly;
}
