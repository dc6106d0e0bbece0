import { z } from "zod";
import { isRecord } from "../../../core/content.ts";
import type { ToolCall } from "../event-log.ts";
import { parseLiteral } from "../literal.ts";
import type { Fields } from "../recognise.ts";
import { UNREADABLE_ARGUMENTS } from "../tool-draft.ts";
import type { Picture } from "../transcript.ts";

export interface Content {
  text: string;
  pictures: Picture[];
}

export interface CallItem extends ToolCall {
  kind: "call";
  id?: string | null;
  /** A computer-use call, as its provider wrote it. */
  computer?: { provider: "openai" | "anthropic"; call: unknown };
}

export interface ResultItem extends Content {
  kind: "result";
  id?: string | null;
  failed?: boolean;
}

/** What the message formats have in common. `reply` opens a new turn of the assistant. */
export type Item =
  | ({ kind: "user" } & Content)
  | { kind: "reply" }
  | { kind: "say" | "attachment"; text: string }
  | CallItem
  | ResultItem;

export const Parts = z.union([z.string(), z.array(z.union([z.string(), z.record(z.string(), z.unknown())]))]);

const BASE64_URL = /^data:[^,]*;base64,/;
const IMAGE_PARTS = new Set<unknown>(["image", "image_url", "input_image", "computer_screenshot"]);

/** A picture that is only referred to is never fetched. */
function pictureOf({ source, image_url: link }: Fields, place: string): Picture {
  const url = isRecord(link) ? link.url : link;
  const inline = typeof url === "string" && BASE64_URL.test(url) ? url.replace(BASE64_URL, "") : undefined;
  const data = isRecord(source) && typeof source.data === "string" ? source.data : inline;
  const name = `The screenshot in ${place}`;
  return data ? { name, bytes: Buffer.from(data, "base64") } : { missing: `${name} is not in the file.` };
}

/** A part of a kind that Sluice does not know is kept as its JSON, since the model may have read it. */
function textOfPart(part: Fields): string {
  const text = part.text ?? part.refusal;
  return typeof text === "string" ? text : JSON.stringify(part);
}

/** The text and pictures of a message's content, in any provider's spelling. */
export function contentOf(value: unknown, place: string): Content {
  const content: Content = { text: "", pictures: [] };
  const texts: string[] = [];
  const isParts =
    Array.isArray(value) && value.every((part) => typeof part === "string" || (isRecord(part) && "type" in part));
  for (const part of isParts ? value : [value]) {
    if (typeof part === "string") texts.push(part);
    else if (isRecord(part) && IMAGE_PARTS.has(part.type)) content.pictures.push(pictureOf(part, place));
    else if (isRecord(part) && isParts) texts.push(textOfPart(part));
    else if (part !== null && part !== undefined) texts.push(JSON.stringify(part));
  }
  return { ...content, text: texts.join("\n") };
}

/** Only what the user typed is a request. An attached document is something that the agent read. */
export function userItems(value: z.infer<typeof Parts> | null | undefined, place: string): Item[] {
  const parts = typeof value === "string" ? [value] : (value ?? []);
  const isOwn = (part: string | Fields) =>
    typeof part === "string" || IMAGE_PARTS.has(part.type) || part.type === "text" || part.type === "input_text";
  const attachments = parts
    .filter((part) => !isOwn(part))
    .map((part): Item => ({ kind: "attachment", text: contentOf([part], place).text }));
  return [{ kind: "user", ...contentOf(parts.filter(isOwn), place) }, ...attachments];
}

/** A call whose arguments are an object, or that object as JSON text. If they cannot be read, no policy knows the call. */
export function callOf(tool: string, given: unknown, id: string | null | undefined): CallItem {
  const args = typeof given === "string" ? parseLiteral(given.trim() || "{}") : (given ?? {});
  if (!isRecord(args)) return { kind: "call", id, tool: tool + UNREADABLE_ARGUMENTS, args: { arguments: given } };
  const isComputer = tool === "computer" && typeof args.action === "string";
  const computer = isComputer ? ({ provider: "anthropic", call: { name: tool, input: args } } as const) : undefined;
  return { kind: "call", id, tool, args, computer };
}
