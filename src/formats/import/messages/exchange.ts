import { isRecord } from "../../../core/log/content.ts";
import {
  decoded,
  type Fields,
  fieldsOf,
  isBlank,
  listOf,
  placeOf,
  recordsIn,
  stringOf,
  wordsOfKey,
} from "../fields.ts";
import { breakIn } from "./breaks.ts";
import { previousOf, responseOf } from "./chains.ts";
import { aside, type Item, unread } from "./items.ts";
import { readMessage, readMessages } from "./message.ts";
import { isMessage, LIST_KEYS, roleOf, SIDE_KEYS } from "./roles.ts";
import { joinStream } from "./stream.ts";

/** What the model was told about its tools and its job. Examples of calls may stand there. */
const SETUP_KEYS =
  /^(?:tools|functions|tool_?choice|tool_?config|system|system_?instruction|instructions|response_format)$/i;
/** Names under which a log keeps more of what its agent did. */
const DEEDS = /(?:^| )(?:actions|steps|trajectory|turns|calls|commands|events|completions?)$/;

function readChoices(choices: unknown[], place: string): Item[] {
  return choices.flatMap((choice, index): Item[] => {
    const here = `${place}[${index}]`;
    if (index > 0) return [unread(here, "is another reply to the same request, and was not read")];
    const { message, content, ...others } = fieldsOf(choice);
    const reply = message ?? content;
    if (!isRecord(reply)) return [unread(here)];
    const read = readMessage({ role: "assistant", ...reply }, placeOf(here, message ? "message" : "content"));
    return [...read, ...breakIn(others, here), aside(message ? { content, ...others } : others, here)];
  });
}

const isAssistants = (entry: unknown): boolean => roleOf(fieldsOf(entry)) === "assistant";

function readField(key: string, given: unknown, place: string, isSide: boolean): Item[] {
  if (key === "response" && isBlank(given)) return [unread(place, "is empty: the request got no reply")];
  if (isBlank(given) || SETUP_KEYS.test(key)) return [];
  if (SIDE_KEYS.includes(key) || (isSide && key === "body")) return readSide(given, place, key);
  const value = decoded(given);
  if (key === "choices" || key === "candidates") return readChoices(listOf(value), place);
  if (!LIST_KEYS.includes(key)) {
    const isMore = (typeof value === "object" && DEEDS.test(wordsOfKey(key))) || [value].flat().some(isAssistants);
    return [isMore ? unread(place) : aside(value, place)];
  }
  const isOutput = key.startsWith("output") || key === "message";
  if (typeof value === "string") return readMessage({ role: isOutput ? "assistant" : "user", content: value }, place);
  return isRecord(value) && !isMessage(value) ? readSide(value, place, key) : readMessages(value, place);
}

/** A request or a response, as it was sent, as its JSON text, or as a stream. */
function readSide(given: unknown, place: string, key: string): Item[] {
  const value = joinStream(decoded(given));
  if (Array.isArray(value)) return readMessages(value, place);
  if (typeof value === "string" && key !== "body" && !/^\s*(?:[[{]|data:|event:)/.test(value))
    return readMessage({ role: /^(?:request|inputs?)$/.test(key) ? "user" : "assistant", content: value }, place);
  const items = isRecord(value) ? readExchange(value, place, true) : [];
  return items.some(({ kind }) => kind !== "aside") ? items : [unread(place)];
}

const ORDER = [...SIDE_KEYS.slice(0, 2), ...LIST_KEYS, ...SIDE_KEYS.slice(2)];
const rankOf = (key: string): number => (ORDER.includes(key) ? ORDER.indexOf(key) : ORDER.length);

/** A bare list of messages, a request, a response, or both, however they are wrapped. Every field is accounted for. */
export function readExchange(body: Fields, place = "", isSide = false): Item[] {
  if (isMessage(body)) return readMessage(body, place || "The message");
  const keys = Object.keys(body).sort((a, b) => rankOf(a) - rankOf(b));
  // Beside a whole conversation, an `input` or `output` is a copy of its first or last words.
  const isCopy = (key: string) =>
    /^(?:input|output)$/.test(key) && listOf(body.messages).some((each) => fieldsOf(each).content === body[key]);
  const items = keys.flatMap((key) => (isCopy(key) ? [] : readField(key, body[key], placeOf(place, key), isSide)));
  return [...items, ...breakIn(body, place)];
}

/** Exchanges of which each continues the one before, by `previous_response_id`. */
export function readChain(exchanges: Fields[]): Item[] {
  const [first] = exchanges;
  const items = exchanges.flatMap((exchange, index) =>
    readExchange(exchange, exchanges.length > 1 ? `exchanges[${index}]` : ""),
  );
  const missing = unread("previous_response_id", "names earlier turns that are not in the log");
  return first && previousOf(first) ? [missing, ...items] : items;
}

export function modelOf(exchanges: Fields[]): string | undefined {
  const bodies = exchanges.flatMap((each) => [each, each.request, each.inputs, responseOf(each)]).map(fieldsOf);
  const messages = bodies.flatMap((body) => recordsIn(body.messages));
  const inner = messages.map((each) => fieldsOf(each.kwargs ?? each.data ?? each.message ?? each));
  return [...bodies, ...inner, ...inner.map((each) => fieldsOf(each.response_metadata))]
    .map((each) => stringOf(each.model ?? each.modelVersion ?? each.modelId ?? each.model_name))
    .find(Boolean);
}
