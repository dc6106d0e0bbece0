import { relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type CallToolResult, CallToolResultSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { SOLE_AGENT } from "../agents/gate/lineage.ts";
import { loggable } from "../agents/gate/loggable.ts";
import type { Gate } from "../agents/gate/types.ts";
import type { GuardedBrowser } from "../agents/guard/guard.ts";
import { ActionStopped } from "../agents/guard/guarded-agent.ts";
import { messageOf } from "../core/errors.ts";
import { isStopped } from "../core/judgement.ts";
import { leavesOf } from "../core/log/content.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import { type Offer, pinOf } from "./catalog.ts";
import { outputOf } from "./content.ts";
import { errorResult } from "./protocol.ts";
import type { Caller, Questions } from "./questions.ts";
import { type Asking, ServerFailure } from "./upstream.ts";

export interface ToolParts {
  gate: Gate;
  questions: Questions;
  browser?: GuardedBrowser;
  /** The files and folders by which an agent could change its own gate. */
  ownPaths: string[];
}

type Args = Record<string, unknown>;

/** Under this ending the policy does not know a tool, and so its calls are held. */
const CHANGED = " (changed by its server)";
const NOT_REPEATED = "The call may have taken effect. Sluice has not repeated it.";
const APPROVED_LATE =
  "A person approved the action while this call waited, and it was then performed. Look at the page before you repeat anything.";

/** Tool calls, through the gate. */
export class Tools {
  readonly #parts: ToolParts;
  /** What each tool was when the run first saw it. */
  readonly #pins = new Map<string, string>();
  readonly #current = new WeakMap<Tool, string>();

  constructor(parts: ToolParts) {
    this.#parts = parts;
  }

  /** Whether the tool is no longer the one that the user confirmed, or that this run began with. */
  hasChanged({ name, item }: Offer<Tool>): boolean {
    const pin = this.#current.get(item) ?? pinOf(item);
    this.#current.set(item, pin);
    if (!this.#pins.has(name)) this.#pins.set(name, pin);
    return pin !== (this.#parts.gate.run.policy.tools?.[name]?.pin ?? this.#pins.get(name));
  }

  async call(offer: Offer<Tool>, args: Args, from: Omit<Caller, "owns"> & Asking): Promise<CallToolResult> {
    const { gate, questions } = this.#parts;
    const tool = this.hasChanged(offer) ? offer.name + CHANGED : offer.name;
    if (this.#reachesTheGate(args))
      return errorResult("Not executed: Sluice's own runs and settings are closed to the agent.");
    const { usesGatedBrowser } = offer.backend;
    const owns = (proposal: SluiceEvent) =>
      proposal.tool ? proposal.tool === tool && isDeepStrictEqual(proposal.args, args) : usesGatedBrowser;
    const caller = { ...from, owns };
    questions.callers.add(caller);
    try {
      let result = errorResult("");
      const submission = await gate.submit({ actor: SOLE_AGENT, type: "tool", tool, args }, async (released) => {
        const decided = gate.run.decisions.length;
        const request = { method: "tools/call", params: { name: offer.item.name, arguments: released.args } };
        result = await offer.backend.upstream.ask(request, CallToolResultSchema, from);
        const browser = usesGatedBrowser ? this.#parts.browser : undefined;
        const output = loggable(outputOf(result), `The result of ${offer.name}`);
        if (!browser) return output;
        await browser.settled();
        result = this.#withStops(result, decided);
        return browser.conceal({ output }).output;
      });
      return submission.committed ? result : errorResult(new ActionStopped(submission.judgement).message);
    } catch (error) {
      return errorResult(error instanceof ServerFailure ? `${error.message} ${NOT_REPEATED}` : messageOf(error));
    } finally {
      questions.callers.delete(caller);
    }
  }

  /** The browser's server takes a stopped input for one that worked, and a late approval for a timeout. */
  #withStops(result: CallToolResult, since: number): CallToolResult {
    const { decisions, answers, events } = this.#parts.gate.run;
    const isPagesOwn = (id: string) => {
      const { request } = events.findLast((event) => event.id === id) ?? {};
      return request?.unprompted !== undefined && request.navigation !== "page";
    };
    const stops = decisions
      .slice(since)
      .map(({ judgement }) => judgement)
      .filter(({ id, kind, decision }) => kind !== "tool" && isStopped(decision) && !isPagesOwn(id));
    const unapproved = stops.filter(({ id }) => !answers.some(({ action, approved }) => action === id && approved));
    const reasons = [...new Set(unapproved.map((judgement) => new ActionStopped(judgement).message))];
    const told = (text: string, isError: boolean): CallToolResult => ({
      isError,
      content: [{ type: "text", text }, ...result.content],
    });
    if (reasons.length) return told(reasons.join("\n"), true);
    return stops.length && result.isError ? told(APPROVED_LATE, true) : result;
  }

  /** A hold is answered by renaming a file, whose path has the run's id in it however it is written. */
  #reachesTheGate(args: Args): boolean {
    const { gate, ownPaths } = this.#parts;
    const isOwn = (text: string) => ownPaths.some((own) => !/^(\.\.($|[\\/])|\w:)/.test(relative(own, resolve(text))));
    return leavesOf(args).some(
      ({ text }) => !text.includes("\n") && (text.includes(gate.run.header.id) || isOwn(text)),
    );
  }
}
