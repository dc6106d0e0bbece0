import type { Protocol } from "devtools-protocol";
import type { ConnectOverCDPTransport } from "playwright-core";
import { type Connection, isEvent, type Message, SESSION_GONE } from "./connection.ts";

const SERVER_ERROR = -32000;

/** One client's share of the connection. It looks like a whole browser, and reaches only the sessions that it opened. */
export class Channel implements ConnectOverCDPTransport {
  onmessage?: (message: object) => void;
  onclose?: () => void;
  readonly #connection: Connection;
  readonly #root: string;
  readonly #targets = new Map<string, Protocol.Target.TargetInfo>();

  static async open(connection: Connection): Promise<Channel> {
    const { sessionId } = await connection.root.send("Target.attachToBrowserTarget");
    return new Channel(connection, sessionId);
  }

  private constructor(connection: Connection, root: string) {
    this.#connection = connection;
    this.#root = root;
    this.#listen(root);
    void connection.closed.then(() => this.#end());
  }

  /** What a session was attached to, as it stood then. */
  targetOf(sessionId: string | undefined): Protocol.Target.TargetInfo | undefined {
    return sessionId === undefined ? undefined : this.#targets.get(sessionId);
  }

  send(command: Message): void {
    void this.forward(command);
  }

  /** Resolves once the client has its reply. */
  forward(command: Message): Promise<void> {
    const { id, sessionId, method, params } = command;
    return new Promise((resolve) => {
      const answer = ({ result, error }: Message) => {
        this.onmessage?.({ id, sessionId, result, error });
        resolve();
      };
      // Never at once: a client in this process starts to wait for a reply only after it has sent the command.
      if (sessionId !== undefined && !this.#targets.has(sessionId)) setImmediate(answer, { error: SESSION_GONE });
      else this.#connection.call({ sessionId: sessionId ?? this.#root, method, params }, answer);
    });
  }

  refuse({ id, sessionId }: Message, message: string): void {
    this.onmessage?.({ id, sessionId, error: { code: SERVER_ERROR, message } });
  }

  /** Answers a command as if it had been carried out, and puts the reason why it was not on the client's console. */
  drop({ id, sessionId }: Message, reason?: string): void {
    if (reason) {
      const entry: Protocol.Log.LogEntry = {
        source: "intervention",
        level: "error",
        text: reason,
        timestamp: Date.now(),
      };
      this.onmessage?.({ sessionId, method: "Log.entryAdded", params: { entry } });
    }
    this.onmessage?.({ id, sessionId, result: {} });
  }

  close(): void {
    const detach = { method: "Target.detachFromTarget", params: { sessionId: this.#root } };
    this.#connection.call(detach, () => this.#end());
  }

  #end(): void {
    const { onclose } = this;
    this.onclose = undefined;
    onclose?.();
  }

  #listen(sessionId: string): void {
    this.#connection.listen(sessionId, (event) => {
      if (isEvent(event, "Target.attachedToTarget")) {
        this.#targets.set(event.params.sessionId, event.params.targetInfo);
        this.#listen(event.params.sessionId);
      } else if (isEvent(event, "Target.detachedFromTarget")) this.#targets.delete(event.params.sessionId);
      this.onmessage?.({ ...event, sessionId: sessionId === this.#root ? undefined : sessionId });
    });
  }
}
