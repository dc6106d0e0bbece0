import { z } from "zod";
import { isRecord } from "../../../core/content.ts";
import { parseAs } from "../../../core/errors.ts";
import { type CallItem, callOf, contentOf, type Item, Parts, userItems } from "./items.ts";

const Entry = z.looseObject({
  type: z.string().default("message"),
  role: z.string().optional(),
  content: Parts.nullish(),
  name: z.string().min(1).optional(),
  id: z.string().nullish(),
  call_id: z.string().nullish(),
  current_url: z.string().nullish(),
});
type Entry = z.infer<typeof Entry>;

function callIn(entry: Entry): CallItem {
  const {
    type,
    name,
    id: ownId,
    call_id: callId,
    status: _status,
    output: _output,
    results: _results,
    ...fields
  } = entry;
  const id = callId ?? ownId;
  if (type === "computer_call") {
    const args = { action: entry.action, actions: entry.actions };
    return { kind: "call", id, tool: "computer", args, computer: { provider: "openai", call: entry } };
  }
  if (name) return callOf(name, type === "custom_tool_call" ? { input: entry.input } : entry.arguments, id);
  // A built-in tool, such as `web_search_call` or `shell_call`.
  return callOf(type.replace(/_call$/, ""), isRecord(entry.action) ? entry.action : fields, id);
}

function itemsOf(entry: Entry, index: number): Item[] {
  const place = `item ${index + 1}`;
  if (entry.type.endsWith("_call_output")) {
    const { text, pictures } = contentOf(entry.output, place);
    const url = entry.current_url ?? undefined;
    return [
      {
        kind: "result",
        id: entry.call_id ?? entry.id,
        text,
        pictures: pictures.map((picture) => ({ ...picture, url })),
      },
    ];
  }
  if (entry.type.endsWith("_call")) {
    const call = callIn(entry);
    if (entry.call_id || entry.type === "function_call") return [call];
    // The provider ran this tool itself, and the model went on with its result.
    const output = contentOf(entry.output ?? entry.results ?? entry.error, place);
    return [call, { kind: "result", id: call.id, failed: Boolean(entry.error), ...output }];
  }
  if (entry.role === "user") return userItems(entry.content, place);
  return entry.role === "assistant" ? [{ kind: "say", text: contentOf(entry.content, place).text }] : [];
}

export const readOpenAiResponses = (items: unknown[], what: string): Item[] =>
  parseAs(z.object({ items: z.array(Entry) }), { items }, what).items.flatMap(itemsOf);
