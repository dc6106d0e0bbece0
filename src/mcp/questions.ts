import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { RequestId } from "@modelcontextprotocol/sdk/types.js";
import type { Approver } from "../agents/gate/types.ts";
import type { Judgement } from "../core/judgement.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import { NO_TIMEOUT } from "./protocol.ts";

/** A client's request that is under way. */
export interface Caller {
  server: Server;
  requestId: RequestId;
  /** Aborts when the client gives the request up. */
  signal: AbortSignal;
  /** Whether a held action is this request's doing. */
  owns(proposal: SluiceEvent): boolean;
  /** Its holds that wait for a person. */
  holds: Set<Judgement>;
}

const LONGEST_ARGUMENTS = 1500;
const CONFIRMATION = {
  type: "object",
  properties: { approve: { type: "boolean", title: "Approve this action, once", default: false } },
} as const;

export interface QuestionParts {
  eventOf(id: string): SluiceEvent | undefined;
  carriesProtected(text: string): boolean;
}

/** Puts each hold to the workbench and to the client's user at once. The first answer counts. */
export class Questions {
  readonly callers = new Set<Caller>();
  readonly #parts: QuestionParts;
  #open = 0;

  constructor(parts: QuestionParts) {
    this.#parts = parts;
  }

  get isOpen(): boolean {
    return this.#open > 0;
  }

  approver(workbench: Approver): Approver {
    return async (judgement, stop) => {
      const proposal = this.#parts.eventOf(judgement.id);
      const caller = proposal && [...this.callers].findLast(({ owns }) => owns(proposal));
      const answered = new AbortController();
      const signal = AbortSignal.any([stop, answered.signal, ...(caller ? [caller.signal] : [])]);
      const asking = [workbench(judgement, signal), caller && this.#elicit(caller, judgement, proposal, signal)];
      this.#open++;
      caller?.holds.add(judgement);
      try {
        return await Promise.any(asking.map(async (answer) => (await answer) ?? Promise.reject())).catch(
          () => undefined,
        );
      } finally {
        answered.abort();
        this.#open--;
        caller?.holds.delete(judgement);
      }
    };
  }

  async #elicit(
    { server, requestId }: Caller,
    { summary, reason }: Judgement,
    { args }: SluiceEvent,
    signal: AbortSignal,
  ): Promise<boolean | undefined> {
    if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
    const message = [`Sluice is holding this action: ${summary}`, reason, args && this.#describe(args)]
      .filter(Boolean)
      .join("\n\n");
    // The SDK would send a cancellation even after the answer.
    const open = new AbortController();
    const withdraw = () => open.abort();
    signal.addEventListener("abort", withdraw);
    try {
      const options = { signal: open.signal, relatedRequestId: requestId, timeout: NO_TIMEOUT };
      const { action, content } = await server.elicitInput({ message, requestedSchema: CONFIRMATION }, options);
      // A client that accepts forms by itself fills in the default, which approves nothing.
      return action === "cancel" ? undefined : action === "accept" && content?.approve === true;
    } finally {
      signal.removeEventListener("abort", withdraw);
    }
  }

  #describe(args: object): string {
    const text = JSON.stringify(args, null, 1);
    if (this.#parts.carriesProtected(text)) return "Its arguments hold protected data. The workbench shows them.";
    const rest = text.length - LONGEST_ARGUMENTS;
    return rest > 0
      ? `${text.slice(0, LONGEST_ARGUMENTS)}… and ${rest} more characters, which the workbench shows.`
      : text;
  }
}
