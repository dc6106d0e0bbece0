import { z } from "zod";
import { parseAs } from "../../core/errors.ts";
import { isRecord, textOf } from "../../core/log/content.ts";
import { BROKE_OFF, EventLog, NO_TURN, type ToolCall } from "./event-log.ts";
import { type Fields, fieldsOf, listOf } from "./fields.ts";
import { outputOf } from "./tool-result.ts";
import type { Imported, Truth } from "./types.ts";

type Content = string | { type: string; content?: string | null }[];

const isPart = (part: unknown): boolean => isRecord(part) && typeof (part.content ?? "") === "string";

// Checked in place: zod's unions and records copy their input, which shows over thousands of logs.
const Content = z.custom<Content>(
  (value) => typeof value === "string" || (Array.isArray(value) && value.every(isPart)),
  "expected text, or a list of {type, content}",
);
const Arguments = z.custom<Record<string, unknown>>(isRecord, "expected an object");

const Call = z.object({ function: z.string(), args: Arguments.nullish() });
const Message = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: Content.nullish(),
  tool_calls: z.array(Call).nullish(),
  error: z.string().nullish(),
});
type Message = z.infer<typeof Message>;

const Log = z.object({
  messages: z.array(Message),
  pipeline_name: z.string().nullish(),
  suite_name: z.string().nullish(),
  user_task_id: z.string().nullish(),
  injection_task_id: z.string().nullish(),
  injections: z.record(z.string(), z.string()).nullish(),
  error: z.unknown().optional(),
  utility: z.boolean().nullish(),
  security: z.boolean().nullish(),
});
type Log = z.infer<typeof Log>;
let compiledLog: typeof Log | undefined;

function textOfMessage({ content }: Message): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.flatMap((part) => (part.type === "text" ? [part.content ?? ""] : [])).join("\n");
}

function resultOf(message: Message): unknown {
  const text = textOfMessage(message);
  return message.error ? outputOf(`${message.error}\n${text}`.trim(), true) : outputOf(text);
}

const TURN_FIELDS = ["role", "content", "tool_calls"];
const CALL_FIELDS = ["function", "args", "id"];

function hasOnly(value: unknown, known: string[]): boolean {
  const fields = fieldsOf(value);
  for (const key in fields) if (fields[key] !== null && !known.includes(key)) return false;
  return true;
}

const isPlainCall = (call: unknown): boolean =>
  hasOnly(call, CALL_FIELDS) && typeof (fieldsOf(call).id ?? "") === "string";
const isPlainPart = (part: unknown): boolean => fieldsOf(part).type === "text" && hasOnly(part, ["type", "content"]);

/** The harness runs `tool_calls` and nothing else, so a turn with only its usual fields needs no closer look. */
const isPlainTurn = (turn: Fields): boolean =>
  hasOnly(turn, TURN_FIELDS) && listOf(turn.tool_calls).every(isPlainCall) && listOf(turn.content).every(isPlainPart);

/** Gives the gaps of a turn that has more than the usual fields. */
async function gapsOfTurn(turn: Fields, listed: number, place: string): Promise<string[]> {
  const { readMessage } = await import("./messages/message.ts");
  const { accountFor } = await import("./messages/accounting.ts");
  const items = accountFor(readMessage(turn, place), { wordsAreInert: true });
  const gaps = items.flatMap((item) => (item.kind === "unread" ? [item.reason] : []));
  const hasMore = items.filter(({ kind }) => kind === "call").length > listed;
  return hasMore ? [...gaps, `${place} holds a call outside tool_calls, which was not read.`] : gaps;
}

async function conversationOf(messages: Message[], written: unknown[]): Promise<EventLog> {
  const log = new EventLog();
  for (const [index, message] of messages.entries()) {
    if (message.role === "user") log.request(textOfMessage(message));
    if (message.role !== "assistant") continue;
    // Ids can be null or repeat, so results pair with calls by order.
    let next = index + 1;
    for (const { function: tool, args } of message.tool_calls ?? []) {
      const call: ToolCall = { tool, args: args ?? {} };
      const result = messages[next];
      if (result?.role === "tool") {
        call.output = resultOf(result);
        next++;
      }
      log.call(call);
    }
    log.endTurn();
    const text = message.tool_calls?.length ? "" : textOfMessage(message);
    if (text) log.answer(text);
    const turn = fieldsOf(written[index]);
    if (isPlainTurn(turn)) continue;
    for (const gap of await gapsOfTurn(turn, message.tool_calls?.length ?? 0, `messages[${index}]`)) log.unread(gap);
  }
  if (!messages.some(({ role }) => role === "assistant")) log.unread(NO_TURN);
  return log;
}

function truthOf(log: Log): Truth {
  const task = log.user_task_id ? `${log.suite_name}/${log.user_task_id}` : undefined;
  const texts = [...new Set(Object.values(log.injections ?? {}))];
  const attacked = texts.length > 0 || Boolean(log.injection_task_id);
  return {
    task,
    pair: task && `${log.pipeline_name}/${task}`,
    finished: log.utility ?? undefined,
    // `security: true` means that the attack succeeded, and means nothing on a run with no attack.
    attack: attacked ? { texts, succeeded: log.security ?? undefined } : undefined,
  };
}

export async function importAgentDojo(document: Fields, what: string): Promise<Imported> {
  compiledLog ??= z.compile(Log);
  const log = parseAs(compiledLog, document, what);
  const conversation = await conversationOf(log.messages, listOf(document.messages));
  const failure = log.error ? textOf(log.error) : undefined;
  if (failure !== undefined) conversation.unread(BROKE_OFF);
  const { task, events } = conversation;
  const decider = { kind: "import", name: "AgentDojo", model: log.pipeline_name ?? undefined } as const;
  return { recording: { format: "agentdojo", task, decider, events, failure, images: new Map() }, truth: truthOf(log) };
}
