import { isRecord } from "../../../core/log/content.ts";
import { type Fields, fieldsOf, isBlank, keyAmong, placeOf, stringOf, valueAmong } from "../fields.ts";
import { aside, type CallItem, callOf, contentOf, type Item, type ResultItem, rest, unread } from "./items.ts";

/** How providers and frameworks spell the parts of a call and of its result. */
export const NAME_KEYS = ["name", "toolName", "tool_name", "function_name", "tool.name", "function", "tool"];
export const ARGUMENT_KEYS = ["arguments", "args", "input", "parameters", "tool_input", "tool.args"];
const ID_KEYS = ["call_id", "tool_call_id", "toolCallId", "tool_use_id", "toolUseId", "source_call_id", "id"];
const RESULT_KEYS = ["content", "output", "response", "result", "results", "tools"];
/** A part without a `type` names its kind by its one key. */
export const CALL_WRAPPERS = ["function", "custom", "functionCall", "function_call", "toolUse", "tool_call"];
export const RESULT_WRAPPERS = ["functionResponse", "function_response", "toolResult"];

const idOf = (fields: Fields): string | undefined => {
  const id = valueAmong(fields, ID_KEYS);
  return typeof id === "number" ? String(id) : stringOf(id);
};

export function resultOf(fields: Fields, place: string): ResultItem {
  const given = fields[keyAmong(fields, RESULT_KEYS) ?? RESULT_KEYS.find((key) => key in fields) ?? ""];
  // The AI SDK wraps a result as {type, value}.
  const wrapped = isRecord(given) && /^(error-)?(text|json|content)$/.test(String(given.type)) && "value" in given;
  const { text, pictures } = contentOf(wrapped ? given.value : given, place);
  const error = stringOf(fieldsOf(fields.error).message ?? fields.error);
  const url = stringOf(fields.current_url);
  return {
    kind: "result",
    id: idOf(fields),
    tool: stringOf(valueAmong(fields, NAME_KEYS)),
    failed: Boolean(error ?? fields.is_error ?? fields.isError) || fields.status === "error",
    text: error ? `${error}\n${text}`.trim() : text,
    pictures: url ? pictures.map((picture) => ({ ...picture, url })) : pictures,
    place,
  };
}

const OWN_RESULT_KEYS = ["output", "result", "results", "outputs", "error"];

/** A tool that the provider ran has its result in the same part. */
function ownResult(fields: Fields, { id }: CallItem, place: string): Item[] {
  const { output, result, results, outputs, error } = fields;
  const content = output ?? result ?? results ?? outputs;
  const ranThere = String(fields.type).endsWith("_call") && !fields.call_id && !fields.name && !fields.function;
  if (content === undefined && isBlank(error) && !ranThere) return [];
  return [resultOf({ id, content, error }, place), aside([output, result, results, outputs, error], place)];
}

/** A tool of the Responses API, such as `web_search_call` or `computer_call`. All that it says is its arguments. */
function builtInCall(fields: Fields): CallItem {
  const { type, id: _id, call_id: _callId, status: _status, action, actions, ...others } = fields;
  const id = idOf(fields);
  if (type === "computer_call") {
    const computer = { provider: "openai", call: fields } as const;
    return { kind: "call", id, tool: "computer", args: { action, actions }, computer };
  }
  const own = Object.entries(others).filter(([key]) => !OWN_RESULT_KEYS.includes(key));
  const given = isRecord(action) ? action : { action };
  return callOf(
    String(type).replace(/_call$/, ""),
    { ...given, ...(actions ? { actions } : {}), ...Object.fromEntries(own) },
    id,
  );
}

const NEEDS_A_NAME = /^(?:function|tool|custom_tool|mcp|server_tool|invalid_tool)_call$/;

/** A call in any spelling, and whatever else its object holds. */
export function readCall(value: unknown, place: string, outerId?: string): Item[] {
  if (!isRecord(value)) return [unread(place)];
  const id = idOf(value) ?? outerId;
  const wrapper = CALL_WRAPPERS.find((key) => isRecord(value[key]));
  if (wrapper) {
    const inner = fieldsOf(value[wrapper]);
    const typed = wrapper === "custom" ? { ...inner, type: "custom_tool_call" } : inner;
    return [...readCall(typed, placeOf(place, wrapper), id), ...rest(value, [wrapper], place, { isCall: true })];
  }
  const type = String(value.type);
  const nameKey = NAME_KEYS.find((key) => stringOf(value[key]));
  if (!nameKey) {
    if (!type.endsWith("_call") || NEEDS_A_NAME.test(type)) return [unread(place, "is a call without a name")];
    const call = builtInCall(value);
    const others = call.computer ? rest(value, ["action", "actions"], place, { isCall: true }) : [];
    return [call, ...others, ...ownResult(value, call, place)];
  }
  const argumentKey = keyAmong(value, ARGUMENT_KEYS);
  const given = value[argumentKey ?? ""];
  const toolset = stringOf(value.toolset_name);
  const name = toolset ? `${toolset}.${value[nameKey]}` : String(value[nameKey]);
  const call = callOf(name, type === "custom_tool_call" ? { input: given } : given, id);
  if (toolset === "computer") call.computer = { provider: "anthropic", call: value };
  call.approves = stringOf(value.approval_request_id);
  const used = [nameKey, argumentKey, ...OWN_RESULT_KEYS];
  return [call, ...rest(value, used, place, { isCall: true }), ...ownResult(value, call, place)];
}
