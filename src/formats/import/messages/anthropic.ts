import { z } from "zod";
import { parseAs } from "../../../core/errors.ts";
import { callOf, contentOf, type Item, userItems } from "./items.ts";

const Block = z
  .looseObject({
    type: z.string(),
    id: z.string().nullish(),
    name: z.string().min(1).optional(),
    toolset_name: z.string().nullish(),
    tool_use_id: z.string().nullish(),
    is_error: z.boolean().nullish(),
  })
  .refine((block) => !block.type.endsWith("tool_use") || block.name, { error: "a tool call needs a name" });
type Block = z.infer<typeof Block>;

const Message = z.object({
  role: z.enum(["system", "user", "assistant"]),
  content: z.preprocess(
    (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content),
    z.array(Block),
  ),
});

const isResult = ({ type }: Block): boolean => type.endsWith("tool_result");

function itemsOfBlock(block: Block, place: string): Item[] {
  const { type, id, name, toolset_name: toolset } = block;
  if (isResult(block)) {
    return [
      { kind: "result", id: block.tool_use_id, failed: block.is_error ?? false, ...contentOf(block.content, place) },
    ];
  }
  if (type === "text") return [{ kind: "say", text: contentOf([block], place).text }];
  if (!type.endsWith("tool_use") || !name) return [];
  const call = callOf(toolset ? `${toolset}.${name}` : name, block.input, id);
  return [toolset === "computer" ? { ...call, computer: { provider: "anthropic", call: block } } : call];
}

function itemsOf({ role, content }: z.infer<typeof Message>, index: number): Item[] {
  const place = `messages[${index}]`;
  if (role === "system") return [];
  if (role === "assistant") return [{ kind: "reply" }, ...content.flatMap((block) => itemsOfBlock(block, place))];
  const results = content.filter(isResult).flatMap((block) => itemsOfBlock(block, place));
  const own = content.filter((block) => !isResult(block));
  return own.length > 0 ? [...results, ...userItems(own, place)] : results;
}

export const readAnthropic = (messages: unknown[], what: string): Item[] =>
  parseAs(z.object({ messages: z.array(Message) }), { messages }, what).messages.flatMap(itemsOf);
