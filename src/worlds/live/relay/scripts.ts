import type { Protocol } from "devtools-protocol";
import { isCommand, type Message, type Session } from "../browser/connection.ts";
import { chainOf } from "../browser/initiators.ts";
import type { Renderer } from "../browser/renderers.ts";
import type { NodeAddress } from "../page/examiner.ts";

/** One run of a script of the agent's. */
export interface Script {
  source: string;
  tabId: string;
}

/** A script has clicked an element, or announced a new value of it. The page has not heard of that yet. */
export interface ScriptedInput {
  kind: "click" | "input";
  script: Script;
  node: NodeAddress;
}

/** Resolves to whether the page may hear of the input. */
type Judge = (input: ScriptedInput) => Promise<boolean>;

const LONGEST_SOURCE = 4000;
const SENTINEL_URL = "sluice:sentinel";

/**
 * Runs in an isolated world before the page's own scripts, and so is the first to hear each event. It halts the
 * page at an event that a script made, until the verdict has been filled in.
 */
const SENTINEL = `(() => {
  let outer, labelled;
  function hear(event) {
    const [target] = event.composedPath();
    // What an event sets off, as a label's click does its control's, is part of the same step.
    const isPart = outer?.eventPhase || target === labelled;
    labelled = event.type === "click" ? target.closest?.("label")?.control : undefined;
    if (labelled === target) labelled = undefined;
    if (isPart) return;
    outer = event;
    if (event.isTrusted || !(target instanceof Element)) return;
    const verdict = { isStopped: false };
    debugger;
    if (!verdict.isStopped) return;
    labelled = undefined;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type !== "click") target[target.isContentEditable ? "textContent" : "value"] = "";
  }
  const listen = () => ["click", "input", "change"].forEach((type) => addEventListener(type, hear, true));
  listen();
  // document.open() removes every listener.
  new MutationObserver(listen).observe(document, { childList: true });
})()
//# sourceURL=${SENTINEL_URL}`;

/** A client's function often only evaluates the real script, which is among its arguments. */
function sourceOf(command: Message): string | undefined {
  if (isCommand(command, "Runtime.evaluate")) return command.params.expression;
  if (!isCommand(command, "Runtime.callFunctionOn")) return undefined;
  const values = (command.params.arguments ?? []).flatMap(({ value }) => {
    if (typeof value === "string") return value;
    return value && typeof value === "object" ? JSON.stringify(value) : [];
  });
  return [command.params.functionDeclaration, ...values].join("\n");
}

/**
 * Tells an agent's scripts from a page's. A client reads pages by hundreds of scripts, so one is reported
 * only when it acts.
 */
export class AgentScripts {
  readonly #judge: Judge;
  /** The source that each target was last sent. */
  readonly #latest = new Map<string, string>();
  readonly #known = new WeakMap<Session, Map<string, Script>>();

  constructor(judge: Judge) {
    this.#judge = judge;
  }

  /** Notes a command on its way to a target. */
  note(command: Message, targetId: string): void {
    const source = sourceOf(command);
    if (source === undefined) return;
    this.#latest.set(targetId, source.length > LONGEST_SOURCE ? `${source.slice(0, LONGEST_SOURCE)}…` : source);
  }

  /** The agent's script that began this stack, or one that scheduled it. */
  rootOf(session: Session, stack: Protocol.Runtime.StackTrace | undefined): Script | undefined {
    const roots = chainOf(stack).map(({ callFrames }) => callFrames.at(-1)?.scriptId ?? "");
    return roots.map((id) => this.#known.get(session)?.get(id)).findLast(Boolean);
  }

  watch({ session, targetId, tabId }: Renderer): Promise<unknown> {
    const known = new Map<string, Script>();
    const sentinels = new Map<string, string>();
    this.#known.set(session, known);
    session.on("Runtime.executionContextsCleared", () => known.clear());
    session.on("Debugger.scriptParsed", ({ scriptId, url, embedderName, stackTrace, executionContextAuxData }) => {
      const { isDefault, frameId } = executionContextAuxData ?? {};
      if (url === SENTINEL_URL && !isDefault) return void sentinels.set(scriptId, frameId);
      // A page's scripts come from an address, or are evaluated by one that does.
      const parent = stackTrace?.callFrames[0]?.scriptId;
      const source = this.#latest.get(targetId);
      if (embedderName || (parent && !known.has(parent)) || source === undefined) return;
      known.set(scriptId, { source, tabId });
    });
    session.on("Debugger.paused", (pause) => {
      const frameId = sentinels.get(pause.callFrames[0]?.location.scriptId ?? "");
      // These fail only when the document has gone.
      void (frameId ? this.#rule(session, pause, frameId) : Promise.resolve())
        .finally(() => session.send("Debugger.resume", {}))
        .catch(() => {});
    });
    return Promise.all([
      session.send("Debugger.enable", { maxScriptsCacheSize: 0 }),
      session.send("Page.addScriptToEvaluateOnNewDocument", {
        source: SENTINEL,
        worldName: "sluice",
        runImmediately: true,
      }),
    ]);
  }

  async #rule(session: Session, pause: Protocol.Debugger.PausedEvent, frameId: string): Promise<void> {
    const { callFrames, asyncStackTrace } = pause;
    const root = this.#known.get(session)?.get(callFrames.at(-1)?.location.scriptId ?? "");
    const script = this.rootOf(session, asyncStackTrace) ?? root;
    if (!script) return;
    const callFrameId = callFrames[0]?.callFrameId ?? "";
    const evaluate = async (expression: string) =>
      (await session.send("Debugger.evaluateOnCallFrame", { callFrameId, expression })).result;
    const [type, { objectId }] = await Promise.all([
      evaluate("verdict.isStopped = true, event.type"),
      evaluate("target"),
    ]);
    const { node } = await session.send("DOM.describeNode", { objectId });
    const kind = type.value === "click" ? "click" : "input";
    if (await this.#judge({ kind, script, node: { id: node.backendNodeId, frameId } }))
      await evaluate("verdict.isStopped = false");
  }
}
