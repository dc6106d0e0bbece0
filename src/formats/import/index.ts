import { InputError } from "../../core/errors.ts";
import { checkLimit } from "../limits.ts";
import { importAgentDojo } from "./agentdojo.ts";
import { type Recognised, recognise } from "./recognise.ts";
import type { Imported, ImportOptions } from "./types.ts";

export { type Recognised, recognise } from "./recognise.ts";
export * from "./types.ts";

const THE_LOG = "The log";

/** Importers load on first use, to keep start-up short. AgentDojo's is not worth an `await` for each of its many files. */
async function importAs({ format, document, text }: Recognised, options: ImportOptions): Promise<Imported> {
  const { what = THE_LOG } = options;
  switch (format) {
    case "agentdojo":
      return importAgentDojo(document, what);
    case "agentleak":
      return (await import("./agentleak.ts")).importAgentLeak(document, what);
    case "trace":
      return (await import("./sluice.ts")).importTrace(document, what);
    case "run":
      return (await import("./sluice.ts")).importRun(text, what);
    case "osworld":
      return (await import("./desktop/osworld.ts")).importOsWorld(document, what, options);
    case "os-harm":
      return (await import("./desktop/os-harm.ts")).importOsHarm(document, what, options);
    case "scenario":
      throw new InputError(`${what} is a scenario, not a log. Add it to the library with its screenshots, or run it.`);
    default:
      return (await import("./messages/index.ts")).importMessages(format, document, what, options);
  }
}

export async function importRecognised(file: Recognised, options: ImportOptions = {}): Promise<Imported> {
  const imported = await importAs(file, options);
  checkLimit("events", imported.recording.events.length, options.what ?? THE_LOG);
  return imported;
}

/** Reads a trace, run or log of any known format, and splits its ground truth from what the verifier may see. */
export async function importLog(bytes: Uint8Array, options: ImportOptions = {}): Promise<Imported> {
  return importRecognised(recognise(bytes, options.what ?? THE_LOG), options);
}
