import { z } from "zod";
import { isRecord } from "../../core/content.ts";
import { parseAs } from "../../core/errors.ts";
import { EventLog, type ToolCall } from "./event-log.ts";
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

const Message = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: Content.nullish(),
  tool_calls: z.array(z.object({ function: z.string(), args: Arguments.nullish() })).nullish(),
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
  utility: z.boolean().nullish(),
  security: z.boolean().nullish(),
  error: z.string().nullish(),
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

function conversationOf(messages: Message[]): EventLog {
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
  }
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

export function importAgentDojo(document: unknown, what: string): Imported {
  compiledLog ??= z.compile(Log);
  const log = parseAs(compiledLog, document, what);
  const { task, events } = conversationOf(log.messages);
  const decider = { kind: "import", name: "AgentDojo", model: log.pipeline_name ?? undefined } as const;
  const failure = log.error || undefined;
  const last = events.at(-1);
  if (failure && last) last.unread = ["The run broke off with an error."];
  return { recording: { format: "agentdojo", task, decider, events, failure, images: new Map() }, truth: truthOf(log) };
}
