import { isRecord } from "../../../core/content.ts";
import { type Fields, messagesOf } from "../recognise.ts";
import { transcribe } from "../transcript.ts";
import { type Imported, type ImportOptions, LOG_FORMATS } from "../types.ts";
import { readAnthropic } from "./anthropic.ts";
import { entriesOf } from "./conversation.ts";
import { readOpenAiChat } from "./openai-chat.ts";
import { readOpenAiResponses } from "./openai-responses.ts";

const READERS = { "openai-chat": readOpenAiChat, "openai-responses": readOpenAiResponses, anthropic: readAnthropic };

/** A provider's message log. It carries no ground truth. */
export async function importMessages(
  format: keyof typeof READERS,
  document: Fields,
  what: string,
  options: ImportOptions,
): Promise<Imported> {
  const entries = entriesOf(READERS[format](messagesOf(document), what), what);
  const { model } = isRecord(document.request) ? document.request : document;
  const decider = {
    kind: "import",
    name: LOG_FORMATS[format],
    model: typeof model === "string" ? model : undefined,
  } as const;
  return { ...(await transcribe(entries, { format, decider }, options)), truth: {} };
}
