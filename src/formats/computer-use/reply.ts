import type { z } from "zod";
import { InputError, messageOf, parseAs } from "../../core/errors.ts";
import { tryParseJson } from "./json.ts";

/** A model's reply cannot be turned into actions without guessing. The message is fit to show to that model. */
export class UnusableReply extends InputError {}

export function readAs<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  try {
    return parseAs(schema, value, what);
  } catch (error) {
    throw new UnusableReply(messageOf(error));
  }
}

const THINKING_END = "</think>";
/** Qwen's template writes the opening tag itself, so the reply has only this. In mid-line, it is a quotation. */
const LONE_END = /^[ \t]*<\/think>|<\/think>[ \t]*\r?$/m;
/** After these, the tag can only be a part of what is typed or quoted. */
const OPENS_AS_ANSWER = /^(?:\{|```|<tool_call>|(?:Thought|Action|type|finished):)/;

/** A reply without the reasoning that some servers leave in front of it. */
export function withoutThinking(reply: string): string {
  const text = reply.trim();
  if (text.startsWith("<think>")) {
    const end = text.indexOf(THINKING_END);
    return end < 0 ? "" : text.slice(end + THINKING_END.length).trim();
  }
  const end = OPENS_AS_ANSWER.test(text) ? null : LONE_END.exec(text);
  return end ? text.slice(end.index + end[0].length).trim() : text;
}

/** The one JSON object of a reply. Prose or a code fence may surround it; a second object makes it ambiguous. */
export function jsonOf(reply: string): unknown {
  const text = withoutThinking(reply);
  const value = tryParseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  if (value === undefined) throw new UnusableReply("The reply must hold exactly one JSON object.");
  return value;
}
