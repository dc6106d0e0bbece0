import { type Fields, recordsIn } from "../fields.ts";
import { transcribe } from "../transcript.ts";
import type { Imported, ImportOptions, LogFormat } from "../types.ts";
import { entriesOf } from "./conversation.ts";
import { modelOf, readChain } from "./exchange.ts";

/** A provider's or a framework's message log. It carries no ground truth. */
export async function importMessages(format: LogFormat, document: Fields, options: ImportOptions): Promise<Imported> {
  const exchanges = recordsIn(document.exchanges);
  const entries = entriesOf(readChain(exchanges));
  return { ...(await transcribe(entries, { format, model: modelOf(exchanges) }, options)), truth: {} };
}
