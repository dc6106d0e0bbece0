import { isRecord } from "../../../core/log/content.ts";
import { decoded, type Fields, fieldsOf, isBlank, keyAmong, listOf, placeOf, shortName } from "../fields.ts";
import { breakIn } from "./breaks.ts";
import { CALL_WRAPPERS, RESULT_WRAPPERS, readCall, resultOf } from "./calls.ts";
import { aside, contentOf, type Item, isPicture, rest, unread } from "./items.ts";
import { roleOf, unwrapped } from "./roles.ts";

const CALL_TYPE = /(?:^|_)tool_use$|_call$|^(?:tool-call|toolCall|function|mcp_approval_request)$/;
const RESULT_TYPE = /tool[-_]result$|_call_(?:output|response)$|^tool_search_output$/;
const TEXT_TYPE = /^(?:text|input_text|output_text|refusal)$/;
/** Parts that hold no action: reasoning, and what a provider notes about its own work. */
const ASIDE_TYPE =
  /^(?:reasoning|thinking|redacted_thinking|step-start|mcp_list_tools|mcp_approval_response|ghost_snapshot)$/;

const CONTENT_KEYS = ["content", "parts", "contents", "value", "text", "refusal"];
const CALL_KEYS = ["tool_calls", "toolCalls", "invalid_tool_calls", "function_call"];

const typeOf = (part: Fields): string => (typeof part.type === "string" ? part.type : "");

/** A call or a result is read wherever it stands, whoever's turn it is. */
function toolItems(part: Fields, place: string): Item[] | undefined {
  const type = typeOf(part);
  if (RESULT_TYPE.test(type)) return [resultOf(part, place)];
  if (CALL_TYPE.test(type) || (!type && CALL_WRAPPERS.some((key) => isRecord(part[key])))) return readCall(part, place);
  const wrapper = RESULT_WRAPPERS.find((key) => isRecord(part[key]));
  return wrapper ? [resultOf(fieldsOf(part[wrapper]), place)] : undefined;
}

/** The field that holds a part's words, if it is a part of text. */
function textKeyOf(part: Fields): string | undefined {
  if (part.type !== undefined && !TEXT_TYPE.test(typeOf(part))) return undefined;
  const keys = ["text", "content", "refusal"].filter((key) => typeof part[key] === "string");
  return keyAmong(part, keys) ?? keys[0];
}

function assistantPart(part: unknown, place: string): Item[] {
  if (typeof part === "string") return [{ kind: "say", text: part, place }];
  if (!isRecord(part)) return isBlank(part) ? [] : [unread(place)];
  const items = toolItems(part, place);
  if (items) return items[0]?.kind === "result" ? [...items, aside(part, place)] : items;
  if (ASIDE_TYPE.test(typeOf(part)) || part.thought === true || "reasoningContent" in part) return [aside(part, place)];
  const key = textKeyOf(part);
  if (key) return [{ kind: "say", text: String(part[key]), place }, ...rest(part, [key], place)];
  if (!part.type || TEXT_TYPE.test(typeOf(part))) return rest(part, [], place, { isCall: true });
  return [unread(place, `is a part of the unknown type "${shortName(part.type)}"`)];
}

function eachOf(value: unknown, place: string, read: (part: unknown, place: string) => Item[]): Item[] {
  if (Array.isArray(value)) return value.flatMap((part, index) => read(part, `${place}[${index}]`));
  return isBlank(value) ? [] : read(value, place);
}

const callsOf = (message: Fields, place: string): Item[] =>
  CALL_KEYS.flatMap((key) => eachOf(decoded(message[key]), placeOf(place, key), readCall));

/** LangChain repeats a provider's calls as parts, beside its own list of them. */
function withoutRepeats(parts: Item[], calls: Item[]): Item[] {
  const listed = new Set(calls.flatMap((item) => (item.kind === "call" && item.id ? [item.id] : [])));
  return parts.map((item) =>
    item.kind === "call" && item.id && listed.has(item.id)
      ? aside({ name: item.tool, args: item.args }, `The call ${shortName(item.id)}`)
      : item,
  );
}

function assistantItems(message: Fields, place: string): Item[] {
  const parts = CONTENT_KEYS.flatMap((key) => eachOf(message[key], placeOf(place, key), assistantPart));
  const listed = callsOf(message, place);
  // Older LangChain messages have their calls only as the provider sent them.
  const calls = listed.length > 0 ? listed : callsOf(fieldsOf(message.additional_kwargs), `${place}.additional_kwargs`);
  // SWE-agent repeats its call as a command line.
  const repeats = calls.length > 0 && message.message_type === "action" && typeof message.action === "string";
  const used = [...CONTENT_KEYS, ...CALL_KEYS, repeats && "action"];
  return [{ kind: "reply" }, ...withoutRepeats(parts, calls), ...calls, ...rest(message, used, place)];
}

/** Only what the user typed is a request. An attached document is something that the agent read. */
function userItems(content: unknown, place: string): Item[] {
  const own: unknown[] = [];
  const results: Item[] = [];
  const attachments: Item[] = [];
  for (const part of Array.isArray(content) ? content : [content ?? ""]) {
    const fields = fieldsOf(part);
    const items = toolItems(fields, place);
    const key = textKeyOf(fields);
    if (items) results.push(...items);
    else if (key) own.push(fields[key]);
    else if (typeof part === "string" || isPicture(fields)) own.push(part);
    else attachments.push({ kind: "attachment", text: contentOf([part], place).text });
  }
  return [...results, ...(own.length > 0 ? [{ kind: "user", ...contentOf(own, place) } as const] : []), ...attachments];
}

function toolMessageItems(message: Fields, content: unknown, place: string): Item[] {
  const items = listOf(content).map((part) => toolItems(fieldsOf(part), place));
  if (items.length > 0 && items.every((item) => item !== undefined)) return items.flat();
  // A message's own id is not its call's.
  const id = listOf(message.tool_call_ids)[0];
  return [resultOf({ ...message, id, content: content ?? message.content }, place)];
}

/** One message or item of a conversation, in any provider's or framework's spelling. Every part of it is accounted for. */
export function readMessage(value: unknown, place: string): Item[] {
  if (!isRecord(value)) return isBlank(value) ? [] : [unread(place)];
  const { message, wrapper } = unwrapped(value);
  const role = roleOf(message);
  const around = wrapper ? [aside(wrapper, place)] : [];
  if (role === "assistant") {
    const breaks = [message, wrapper, message.response_metadata].flatMap((each) => breakIn(fieldsOf(each), place));
    return [...assistantItems(message, place), ...around, ...breaks.slice(0, 1)];
  }
  if (!role) return "role" in message ? [unread(place, "has an unknown role")] : assistantPart(message, place);
  const { [keyAmong(message, CONTENT_KEYS) ?? ""]: content, tools: _offered, artifact: _raw, ...others } = message;
  const calls = [...callsOf(message, place), aside(Object.values(others), place)];
  if (role === "user") return [...userItems(content, place), ...calls];
  return role === "tool" ? [...calls, ...toolMessageItems(message, content, place)] : calls;
}

export const readMessages = (messages: unknown, place: string): Item[] => eachOf(messages, place, readMessage);
