import type { Readable, Writable } from "node:stream";
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** A DevTools Protocol command, reply or event. */
export interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

/** One attachment to the browser, a page or a frame. */
export interface Session {
  readonly id: string | undefined;
  send<M extends keyof Commands>(method: M, ...params: Commands[M]["paramsType"]): Promise<Commands[M]["returnType"]>;
  on<E extends keyof Events>(event: E, listener: (...params: Events[E]) => void): void;
}

/** Chromium's own answer for a session that has gone. Clients expect it at any time, and no other. */
export const SESSION_GONE = { code: -32001, message: "Session with given id not found." };
const BROWSER_GONE = { ...SESSION_GONE, message: "The browser has closed." };

export const isEvent = <E extends keyof Events>(
  message: Message,
  event: E,
): message is Message & { params: Events[E][0] } => message.method === event;

export const isCommand = <M extends keyof Commands>(
  message: Message,
  method: M,
): message is Message & { params: NonNullable<Commands[M]["paramsType"][0]> } => message.method === method;

/** The DevTools Protocol over Chromium's pipe. No port is open, so nothing else on the machine can attach. */
export class Connection {
  readonly root: Session = this.session(undefined);
  readonly closed: Promise<void>;
  readonly #output: Writable;
  readonly #waiting = new Map<number, { sessionId: string | undefined; answer(reply: Message): void }>();
  readonly #listeners = new Map<string | undefined, ((event: Message) => void)[]>();
  #lastId = 0;
  #isOpen = true;

  constructor(output: Writable, input: Readable) {
    this.#output = output;
    let unfinished = "";
    input.setEncoding("utf8").on("data", (chunk: string) => {
      const parts = chunk.split("\0");
      parts[0] = unfinished + parts[0];
      unfinished = parts.pop() ?? "";
      for (const part of parts) this.#receive(JSON.parse(part));
    });
    for (const stream of [input, output]) stream.on("error", () => input.destroy());
    this.closed = new Promise((resolve) => {
      input.on("close", () => {
        this.#isOpen = false;
        this.#abandon(() => true, BROWSER_GONE);
        resolve();
      });
    });
  }

  /** Sends a command under a new id. `answer` is called at once on the reply, so its order among events is kept. */
  call(command: Message, answer: (reply: Message) => void): void {
    if (!this.#isOpen) {
      setImmediate(answer, { error: BROWSER_GONE });
      return;
    }
    const id = ++this.#lastId;
    this.#waiting.set(id, { sessionId: command.sessionId, answer });
    this.#output.write(`${JSON.stringify({ ...command, id })}\0`);
  }

  listen(sessionId: string | undefined, listener: (event: Message) => void): void {
    this.#listeners.set(sessionId, [...(this.#listeners.get(sessionId) ?? []), listener]);
  }

  session(id: string | undefined): Session {
    return {
      id,
      send: (method, ...[params]) =>
        new Promise((resolve, reject) => {
          this.call({ sessionId: id, method, params }, ({ result, error }) => {
            if (error) reject(new Error(`${method}: ${error.message}`));
            else resolve(result as Commands[typeof method]["returnType"]);
          });
        }),
      on: (event, listener) =>
        this.listen(id, (message) => {
          if (message.method === event) Reflect.apply(listener, undefined, [message.params]);
        }),
    };
  }

  async attach(targetId: string): Promise<Session> {
    const { sessionId } = await this.root.send("Target.attachToTarget", { targetId, flatten: true });
    return this.session(sessionId);
  }

  #receive(message: Message): void {
    if (message.id !== undefined) {
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      waiting?.answer(message);
      return;
    }
    for (const listener of this.#listeners.get(message.sessionId) ?? []) listener(message);
    if (isEvent(message, "Target.detachedFromTarget")) {
      const { sessionId } = message.params;
      this.#listeners.delete(sessionId);
      this.#abandon((session) => session === sessionId, { ...SESSION_GONE, message: "The page has closed." });
    }
  }

  /** Chromium never answers commands whose session has gone. */
  #abandon(isGone: (sessionId: string | undefined) => boolean, error: Message["error"]): void {
    for (const [id, { sessionId, answer }] of this.#waiting) {
      if (!isGone(sessionId)) continue;
      this.#waiting.delete(id);
      answer({ sessionId, error });
    }
  }
}
