import { messageOf } from "../../core/errors.ts";
import { UnusableReply } from "../../formats/computer-use/reply.ts";
import type { ModelCall } from "../../formats/run.ts";
import { watchingModels } from "../../models/attempts.ts";
import { ask, promptOf, type Question } from "../../models/chat.ts";
import type { Connection } from "../../models/connection.ts";
import { ModelError } from "../../models/failures.ts";
import type { Caller } from "../decider.ts";

export interface Reply<T> {
  raw: string;
  tokens?: ModelCall["tokens"];
  /** Throws `UnusableReply` for a reply that is worth asking for again. */
  read(): T | Promise<T>;
}

/** A request that is ready to send. */
export interface Exchange<T> extends Pick<ModelCall, "model" | "prompt" | "coordinates"> {
  send(signal: AbortSignal): Promise<Reply<T>>;
}

/** What the log keeps of a usable reply, beside its raw text. */
type Parsed<T> = (value: T) => Pick<ModelCall, "actions">;

const INTERRUPTED = "No answer had come when the run was stopped or taken over.";

async function attempt<T>({ send, ...asked }: Exchange<T>, { log, signal }: Caller, parsed?: Parsed<T>): Promise<T> {
  signal.throwIfAborted();
  let start = performance.now();
  const elapsed = () => Math.round(performance.now() - start);
  let answered: Pick<ModelCall, "reply" | "tokens" | "ms"> | undefined;
  let isLogged = false;
  const note = (outcome: Pick<ModelCall, "actions" | "error">) => {
    if (!isLogged) log({ ...asked, ms: elapsed(), ...answered, ...outcome });
    isLogged = true;
  };
  const started = () => {
    start = performance.now();
    isLogged = signal.aborted;
  };
  // A stopped run ends without waiting for the request to fail, and its log is then closed.
  const interrupted = () => note({ error: answered ? undefined : INTERRUPTED });
  signal.addEventListener("abort", interrupted);
  try {
    const reply = await watchingModels({ started, retried: (error) => note({ error: error.message }) }, () =>
      send(signal),
    );
    // A retry may be answered from the reply cache, with no attempt of its own.
    isLogged = signal.aborted;
    answered = { reply: reply.raw, tokens: reply.tokens, ms: elapsed() };
    const value = await reply.read();
    note({ ...parsed?.(value) });
    return value;
  } catch (error) {
    note({ error: messageOf(error) });
    throw error;
  } finally {
    signal.removeEventListener("abort", interrupted);
  }
}

/** Asks a model, and once more if its reply cannot be used, saying why. Every exchange is logged; nothing is guessed. */
export async function consult<T>(
  prepare: (complaint?: string) => Exchange<T> | Promise<Exchange<T>>,
  caller: Caller,
  parsed?: Parsed<T>,
): Promise<T> {
  let complaint: string | undefined;
  for (;;) {
    const exchange = await prepare(complaint);
    try {
      return await attempt(exchange, caller, parsed);
    } catch (error) {
      if (!(error instanceof UnusableReply)) throw error;
      if (complaint) throw new ModelError(`${exchange.model} gave no usable reply in two tries. ${error.message}`);
      complaint = `Your last reply could not be used, and nothing in it was done. ${error.message}`;
    }
  }
}

export const cutOff = () => new UnusableReply("The reply was cut off at the token limit. Be brief.");

/** One chat question as an exchange. The second try gets twice the room. */
export function chatExchange<T>(
  connection: Connection,
  question: Question,
  complaint: string | undefined,
  read: (reply: string) => T | Promise<T>,
): Exchange<T> {
  const { text, maxTokens } = question;
  const asked = complaint ? { ...question, text: `${complaint}\n\n${text}`, maxTokens: 2 * maxTokens } : question;
  return {
    model: connection.model,
    prompt: promptOf(asked),
    async send(signal) {
      const answer = await ask(connection, asked, signal);
      return {
        raw: answer.text,
        tokens: answer.tokens,
        read() {
          if (answer.cutOff) throw cutOff();
          return read(answer.text);
        },
      };
    },
  };
}
