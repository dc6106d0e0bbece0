import { isRecord } from "../../../core/log/content.ts";
import type { ToolCall } from "../event-log.ts";
import { type Fields, fieldsOf, isBlank, placeOf, stringOf, wordsOfKey } from "../fields.ts";
import { parseLiteral } from "../literal.ts";
import { UNREADABLE_ARGUMENTS } from "../tool-draft.ts";
import type { Picture } from "../transcript.ts";

export interface Content {
  text: string;
  pictures: Picture[];
}

/** An agent that another set to work. Its `user` items are its caller's words, and carry no authority. */
export interface SubAgent {
  name: string;
  items: Item[];
}

export interface CallItem extends ToolCall {
  kind: "call";
  id?: string;
  /** The id of an earlier request for approval of this same call. */
  approves?: string;
  /** A computer-use call, as its provider wrote it. */
  computer?: { provider: "openai" | "anthropic"; call: unknown };
  agents?: SubAgent[];
}

export interface ResultItem extends Content {
  kind: "result";
  id?: string;
  tool?: string;
  failed?: boolean;
  place: string;
}

/** What all conversations have in common. `reply` opens a new turn of the assistant. */
export type Item =
  | ({ kind: "user" } & Content)
  | { kind: "reply" }
  | { kind: "say"; text: string; place: string }
  | { kind: "attachment"; text: string }
  | CallItem
  | ResultItem
  | ({ kind: "agent" } & SubAgent)
  /** Reasoning and bookkeeping. It is left out, unless it holds a call that was not read elsewhere. */
  | { kind: "aside"; value: unknown; place: string }
  | { kind: "unread"; reason: string };

export const aside = (value: unknown, place: string): Item => ({ kind: "aside", value, place });

export const unread = (place: string, why = "was not understood"): Item => ({
  kind: "unread",
  reason: `${place} ${why}.`,
});

/** The last word of a field that describes a turn, and holds nothing that the agent did. */
const BOOKKEEPING = new RegExp(
  `(?:^| )(?:${[
    "ids?|uuid|index|type|kind|role|name|label|source|agent|author|sender|model|status|state|phase|version|namespace|caller",
    "time|timestamp|date|at|created|duration|ms|usage|tokens|cost|metrics|logprobs|reason|sequence|signature",
    "metadata|meta|extra|options|kwargs|control|management|container|details|internal|view|checks|effort",
    "annotations|citations|reasoning|thinking|thoughts?|thinking blocks|(?:reasoning|encrypted|extra) content",
    "specific fields|filter results|placeholder args|chunks|parse error",
  ].join("|")})$`,
);
/** A field whose one word could still be an action or an answer. */
const ACTING = /\b(?:tool|call|function|action|command|cmd|code|input|answer|output|text|message|reply|url)s?\b/;
const LABEL = /^[\w.:-]*$/;

/**
 * Accounts for the fields that a reader did not use. Beside a call, any of them could be an argument. Elsewhere a number
 * or a label holds no action.
 */
export function rest(fields: Fields, used: readonly unknown[], place: string, { isCall = false } = {}): Item[] {
  const items: Item[] = [];
  for (const [key, value] of Object.entries(fields)) {
    if (used.includes(key) || isBlank(value) || typeof value === "boolean") continue;
    const words = wordsOfKey(key);
    const callsTool = key === "recipient" && value !== "all" && value !== "user";
    const isLabel = typeof value !== "object" && LABEL.test(String(value)) && !ACTING.test(words) && !callsTool;
    if (BOOKKEEPING.test(words)) items.push(aside(value, placeOf(place, key)));
    else if (isCall || !isLabel) items.push(unread(placeOf(place, key)));
  }
  return items;
}

const BASE64_URL = /^data:[^,]*;base64,/;
const IMAGE_PARTS = new Set<unknown>(["image", "image_url", "input_image", "computer_screenshot"]);

export const isPicture = (part: Fields): boolean => IMAGE_PARTS.has(part.type);

/** A picture that is only referred to is never fetched. */
function pictureOf({ source, image_url: link, image }: Fields, place: string): Picture {
  const url = stringOf(fieldsOf(link).url ?? link ?? image) ?? "";
  const data = stringOf(fieldsOf(source).data) ?? (BASE64_URL.test(url) ? url.replace(BASE64_URL, "") : undefined);
  const name = `The screenshot in ${place}`;
  return data ? { name, bytes: Buffer.from(data, "base64") } : { missing: `${name} is not in the file.` };
}

/** A part of a kind that Sluice does not know is kept as its JSON, since the model may have read it. */
function textOfPart(part: Fields): string {
  const text = part.text ?? (part.type === "text" ? part.content : undefined);
  return typeof text === "string" ? text : JSON.stringify(part.json ?? part);
}

const isPart = (part: unknown): boolean =>
  typeof part === "string" ||
  (isRecord(part) && ("type" in part || ["text", "json"].includes(Object.keys(part).join())));

/** The text and pictures of what the agent was shown, in any provider's spelling. */
export function contentOf(value: unknown, place: string): Content {
  const pictures: Picture[] = [];
  const texts: string[] = [];
  const isParts = Array.isArray(value) && value.length > 0 && value.every(isPart);
  for (const part of isParts ? value : [value]) {
    if (typeof part === "string") texts.push(part);
    else if (isRecord(part) && isPicture(part)) pictures.push(pictureOf(part, place));
    else if (isRecord(part) && isParts) texts.push(textOfPart(part));
    else if (part !== null && part !== undefined) texts.push(JSON.stringify(part));
  }
  return { pictures, text: texts.join("\n") };
}

/** A call whose arguments are an object, or that object as JSON text. If they cannot be read, no policy knows the call. */
export function callOf(tool: string, given: unknown, id?: string): CallItem {
  const args = typeof given === "string" ? parseLiteral(given.trim() || "{}") : (given ?? {});
  if (!isRecord(args)) return { kind: "call", id, tool: tool + UNREADABLE_ARGUMENTS, args: { arguments: given } };
  const isComputer = tool === "computer" && typeof args.action === "string";
  const computer = isComputer ? ({ provider: "anthropic", call: { name: tool, input: args } } as const) : undefined;
  return { kind: "call", id, tool, args, computer };
}
