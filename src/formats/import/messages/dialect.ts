import { isRecord } from "../../../core/log/content.ts";
import { decoded, type Fields, recordsIn } from "../fields.ts";
import type { LogFormat } from "../types.ts";
import { isMessage, LIST_KEYS, SIDE_KEYS, unwrapped } from "./roles.ts";

const HOLDERS = [...SIDE_KEYS, ...LIST_KEYS, "body", "choices", "candidates", "content"];
const RESPONSES_ITEM = /_call(_output)?$|^mcp_approval_request$/;
const RESPONSES_PART = /^(?:input_text|output_text|input_image)$/;
const ANTHROPIC_PART = /^(?:(?:\w+_)?tool_use|tool_result|image|thinking)$/;

export const isEntry = (entry: Fields): boolean => isMessage(entry) || RESPONSES_ITEM.test(String(entry.type));

/** The messages in a document. A list that is wrapped in another is left to be read as a log of its own. */
function messagesIn(value: unknown): Fields[] {
  if (Array.isArray(value)) return recordsIn(value).flatMap((each) => (isEntry(each) ? [each] : choiceIn(each)));
  if (!isRecord(value)) return [];
  return isEntry(value) ? [value] : HOLDERS.flatMap((key) => messagesIn(decoded(value[key])));
}

const choiceIn = ({ message, content, delta }: Fields): Fields[] =>
  recordsIn([message, content, delta]).filter(isMessage);

/** Whose spelling a message log is in. One reader reads them all, so this only names it. */
export function dialectOf(document: Fields): LogFormat | undefined {
  const messages = messagesIn(document).map((entry) => unwrapped(entry).message);
  if (messages.length === 0) return undefined;
  const parts = messages.flatMap((message) => recordsIn(message.content ?? message.parts));
  const hasType = (among: Fields[], pattern: RegExp) => among.some(({ type }) => pattern.test(String(type)));
  if (messages.some((each) => /^(?:human|ai)(?:message)?$/i.test(String(each.type)))) return "langchain";
  if (messages.some((each) => recordsIn(each.tool_calls).some((call) => typeof call.function === "string")))
    return "inspect-messages";
  if (hasType(messages, RESPONSES_ITEM) || hasType(parts, RESPONSES_PART)) return "openai-responses";
  if (hasType(parts, ANTHROPIC_PART)) return "anthropic";
  if (messages.some(({ role }) => role === "model")) return "gemini";
  const isChat = messages.every((each) => "content" in each || "tool_calls" in each);
  return isChat && parts.every(({ type }) => /^(?:text|image_url)$/.test(String(type))) ? "openai-chat" : "messages";
}
