import { InputError } from "../../core/errors.ts";
import { importAgentDojo } from "./agentdojo.ts";
import { importAgentLeak } from "./agentleak.ts";
import { type Recognised, recognise } from "./recognise.ts";
import { importTrace } from "./trace.ts";
import type { Imported, ImportOptions } from "./types.ts";

export { type Recognised, recognise } from "./recognise.ts";
export * from "./types.ts";

export async function importRecognised(
  { format, document }: Recognised,
  _options: ImportOptions = {},
): Promise<Imported> {
  switch (format) {
    case "trace":
      return importTrace(document);
    case "agentdojo":
      return importAgentDojo(document);
    case "agentleak":
      return importAgentLeak(document);
    default:
      throw new InputError("This is a scenario, not a log. Use `sluice run`.");
  }
}

/** Reads a trace, run or log of any known format, and splits its ground truth from what the verifier may see. */
export async function importLog(bytes: Uint8Array, options?: ImportOptions): Promise<Imported> {
  return importRecognised(recognise(bytes), options);
}
