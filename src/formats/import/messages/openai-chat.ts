import { z } from "zod";
import { parseAs } from "../../../core/errors.ts";
import { callOf, contentOf, type Item, Parts, userItems } from "./items.ts";

const FunctionCall = z.object({ name: z.string().min(1), arguments: z.unknown().optional() });

const ToolCall = z.union([
  z.object({ id: z.string().nullish(), function: FunctionCall }),
  z.object({ id: z.string().nullish(), custom: z.object({ name: z.string().min(1), input: z.string() }) }),
]);

const Message = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "developer"]) }),
  z.object({ role: z.literal("user"), content: Parts.nullish() }),
  z.object({
    role: z.literal("assistant"),
    content: Parts.nullish(),
    tool_calls: z.array(ToolCall).nullish(),
    function_call: FunctionCall.nullish(),
  }),
  z.object({ role: z.enum(["tool", "function"]), content: z.unknown().optional(), tool_call_id: z.string().nullish() }),
]);

function itemOfCall(call: z.infer<typeof ToolCall>): Item {
  if ("custom" in call) return callOf(call.custom.name, { input: call.custom.input }, call.id);
  return callOf(call.function.name, call.function.arguments, call.id);
}

function itemsOf(message: z.infer<typeof Message>, index: number): Item[] {
  const place = `messages[${index}]`;
  switch (message.role) {
    case "user":
      return userItems(message.content, place);
    case "assistant": {
      const calls = [
        ...(message.tool_calls ?? []),
        ...(message.function_call ? [{ function: message.function_call }] : []),
      ];
      return [
        { kind: "reply" },
        { kind: "say", text: contentOf(message.content, place).text },
        ...calls.map(itemOfCall),
      ];
    }
    case "tool":
    case "function":
      return [{ kind: "result", id: message.tool_call_id, ...contentOf(message.content, place) }];
    default:
      return [];
  }
}

export const readOpenAiChat = (messages: unknown[], what: string): Item[] =>
  parseAs(z.object({ messages: z.array(Message) }), { messages }, what).messages.flatMap(itemsOf);
