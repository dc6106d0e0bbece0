import { isRecord, textOf } from "../../../core/log/content.ts";
import { LIMITS } from "../../limits.ts";
import { decoded, type Fields, fieldsOf, keyAmong, listOf, recordsIn, stringOf, valueAmong } from "../fields.ts";
import { readExchange } from "../messages/exchange.ts";
import { aside, type Item } from "../messages/items.ts";
import { readMessage, readMessages } from "../messages/message.ts";
import type { Span } from "./span.ts";

export type SpanKind = "model" | "tool" | "agent" | "retriever";

const KINDS: [SpanKind, RegExp][] = [
  ["tool", /^(?:TOOL|execute_tool|tool|ai\.toolCall)$/],
  ["model", /^(?:LLM|chat|text_completion|generate_content|call_llm)$/],
  ["agent", /^(?:AGENT|invoke_agent|agent)$/],
  ["retriever", /^(?:RETRIEVER|retrieval)$/],
];
const KIND_KEYS = ["openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind", "ai.operationId"];

/** Where OpenTelemetry's conventions, OpenInference's, and libraries that predate them keep each thing. */
const KEYS = {
  agent: ["gen_ai.agent.name", "agent.name"],
  model: ["gen_ai.request.model", "llm.model_name", "gen_ai.response.model"],
  tool: ["gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name"],
  callId: ["gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id"],
  args: [
    "gen_ai.tool.call.arguments",
    "gen_ai.tool.args",
    "tool_arguments",
    "gcp.vertex.agent.tool_call_args",
    "ai.toolCall.args",
    "input.value",
  ],
  result: [
    "gen_ai.tool.call.result",
    "gen_ai.output",
    "tool_response",
    "gcp.vertex.agent.tool_response",
    "ai.toolCall.result",
    "output.value",
  ],
  input: ["gen_ai.input.messages", "llm.input_messages", "gen_ai.prompt"],
  output: ["gen_ai.output.messages", "llm.output_messages", "gen_ai.completion"],
};

export const attribute = ({ attributes }: Span, what: keyof typeof KEYS): unknown => valueAmong(attributes, KEYS[what]);

export function kindOf({ attributes }: Span): SpanKind | undefined {
  const name = String(valueAmong(attributes, KIND_KEYS));
  const kind = KINDS.find(([, names]) => names.test(name))?.[0];
  const hasMessages = Object.keys(attributes).some((key) => /^gen_ai\.(?:completion|output\.messages)/.test(key));
  const hasModel = name === "undefined" && keyAmong(attributes, KEYS.model);
  return kind ?? (keyAmong(attributes, ["gen_ai.tool.name"]) ? "tool" : hasMessages || hasModel ? "model" : undefined);
}

/** OpenInference names each level after the kind of thing that it holds. */
const LEVEL_NAMES = new Set(["message", "message_content", "tool_call", "document"]);

function withLists(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, field]) => [key, withLists(field)] as const);
  const isList = entries.length > 0 && entries.every(([key]) => /^\d+$/.test(key));
  return isList ? entries.map(([, field]) => field) : Object.fromEntries(entries);
}

function dotted(value: unknown, name: string): [string, unknown][] {
  if (typeof value !== "object" || value === null) return [[name, value]];
  return Object.entries(value).flatMap(([key, field]) => dotted(field, `${name}.${key}`));
}

/** A list that is written as one attribute, or spread over many, such as `llm.input_messages.0.message.role`. */
export function listUnder({ attributes }: Span, key: string): unknown[] | undefined {
  const whole = decoded(attributes[key]);
  if (Array.isArray(whole) && key.startsWith("gen_ai.")) return whole;
  const root: Fields = Object.create(null);
  for (const [name, value] of Array.isArray(whole) ? dotted(whole, key) : Object.entries(attributes)) {
    if (!name.startsWith(`${key}.`)) continue;
    const path = name
      .slice(key.length + 1)
      .split(".", LIMITS.nesting.max)
      .filter((part) => !LEVEL_NAMES.has(part));
    const last = path.pop() ?? "";
    let holder = root;
    for (const part of path) {
      if (!isRecord(holder[part])) holder[part] = Object.create(null);
      holder = fieldsOf(holder[part]);
    }
    holder[last] = value;
  }
  const list = withLists(root);
  return Array.isArray(list) ? list : undefined;
}

function messagesOf(span: Span, side: "input" | "output"): Item[] | undefined {
  for (const key of KEYS[side]) {
    const messages = listUnder(span, key)?.map((each) =>
      side === "output" ? { role: "assistant", ...fieldsOf(each) } : each,
    );
    if (messages) return readMessages(messages, `${span.place}: ${key}`);
  }
  return undefined;
}

/** What a model was shown. */
export function promptOf(span: Span): Item[] {
  const request = decoded(valueAmong(span.attributes, ["gcp.vertex.agent.llm_request", "input.value", "input"]));
  const { messages, contents } = fieldsOf(request);
  return messagesOf(span, "input") ?? readExchange({ messages: listOf(messages ?? contents).flat() }, span.place);
}

/** What a model replied, unless the span does not record it. */
export function replyOf(span: Span): Item[] | undefined {
  const { attributes, place } = span;
  const raw = aside(attributes["output.value"], `${place}: output.value`);
  const messages = messagesOf(span, "output");
  if (messages) return [...messages, raw];
  const { content } = fieldsOf(decoded(attributes["gcp.vertex.agent.llm_response"]));
  if (content) return readMessage(content, `${place}: llm_response`);
  const output = attributes["gen_ai.output"];
  if (output === undefined) return undefined;
  const calls = recordsIn(decoded(output)).some((each) => "tool.name" in each);
  return readMessage({ role: "assistant", [calls ? "tool_calls" : "content"]: output }, `${place}: gen_ai.output`);
}

export const documentsOf = (span: Span): string[] =>
  listUnder(span, "retrieval.documents")?.map((each) => stringOf(fieldsOf(each).content) ?? textOf(each)) ?? [
    textOf(attribute(span, "result") ?? span.attributes["gen_ai.retrieval.documents"]),
  ];
