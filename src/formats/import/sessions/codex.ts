import { type Fields, fieldsOf, listOf, stringOf } from "../fields.ts";
import { entriesOf } from "../messages/conversation.ts";
import { aside, type Item } from "../messages/items.ts";
import { readMessage } from "../messages/message.ts";
import { transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";

/** The harness writes these in the user's name. Like a system prompt, they are left out. */
const HARNESS_NOTE = /^\s*(?:<(?:environment_context|user_instructions|turn_aborted)>|# AGENTS\.md instructions)/;

/** A session is the items of the Responses API, among events that repeat them for the screen. */
export async function importCodex(document: Fields, options: ImportOptions): Promise<Imported> {
  const lines = listOf(document.messages).map(fieldsOf);
  const items = lines
    .flatMap(({ type, payload }, index): Item[] => {
      const place = `entries[${index}].payload`;
      return type === "response_item" ? readMessage(payload, place) : [aside(payload, place)];
    })
    .filter((item) => item.kind !== "user" || !HARNESS_NOTE.test(item.text));
  const model = lines.map(({ payload }) => stringOf(fieldsOf(payload).model)).find(Boolean);
  const entries = entriesOf(items, { wordsAreInert: true });
  return { ...(await transcribe(entries, { format: "codex", model }, options)), truth: {} };
}
