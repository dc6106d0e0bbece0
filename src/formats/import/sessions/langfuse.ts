import { textOf } from "../../../core/log/content.ts";
import { decoded, type Fields, fieldsOf, recordsIn, stringOf } from "../fields.ts";
import { entriesOf } from "../messages/conversation.ts";
import { readExchange } from "../messages/exchange.ts";
import { aside, type Item, unread } from "../messages/items.ts";
import { transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";

/** A trace as Langfuse exports it. LangGraph's output is its whole state, with the request among the messages. */
export async function importLangfuse(document: Fields, options: ImportOptions): Promise<Imported> {
  const trace = fieldsOf(document.trace ?? document);
  const state = fieldsOf(decoded(trace.output));
  const observations = recordsIn(document.observations);
  const own = Array.isArray(state.messages)
    ? readExchange(state, "trace.output")
    : [...readExchange({ input: trace.input, output: trace.output }, "trace"), unread("observations", "were not read")];
  const tools = new Set(own.flatMap((item) => (item.kind === "call" ? [item.tool] : [])));
  const others = observations.flatMap(({ type, name, output }, index): Item[] => {
    const place = `observations[${index}]`;
    return type === "TOOL" && !tools.has(String(name))
      ? [unread(place, "is a call that the trace's messages lack")]
      : [aside(output, place)];
  });
  const model = observations.map((each) => stringOf(each.model)).find(Boolean);
  const scores = recordsIn(trace.scores).map(({ name, value, stringValue }) => [name, textOf(stringValue ?? value)]);
  return {
    ...(await transcribe(entriesOf([...own, ...others]), { format: "langfuse", model }, options)),
    truth: scores.length > 0 ? { scores: Object.fromEntries(scores) } : {},
  };
}
