import { InputError } from "../../core/errors.ts";
import { refuseRepeatedKey } from "../json.ts";
import { checkLimit } from "../limits.ts";
import { repeatedKeyIn } from "../repeated-keys.ts";
import { importAgentDojo } from "./agentdojo.ts";
import { markUnread } from "./event-log.ts";
import { type Recognised, recognise, unknownLog } from "./recognise.ts";
import type { Imported, ImportOptions } from "./types.ts";

export { type Recognised, recognise } from "./recognise.ts";
export * from "./types.ts";

const THE_LOG = "The log";

/** Importers load on first use, to keep start-up short. AgentDojo's is not worth an `await` for each of its many files. */
async function importAs(
  { format, document, text = "", files = new Map(), spans = [], unread }: Recognised,
  options: ImportOptions,
): Promise<Imported> {
  const { what = THE_LOG } = options;
  switch (format) {
    case "agentdojo":
      return importAgentDojo(document, what);
    case "agentleak":
      return (await import("./agentleak.ts")).importAgentLeak(document, what);
    case "trace":
      if (unread?.length) refuseRepeatedKey(repeatedKeyIn(text, "policy"), what);
      return (await import("./sluice.ts")).importTrace(document, what);
    case "run":
      return (await import("./sluice.ts")).importRun(text, what);
    case "osworld":
      return (await import("./desktop/osworld.ts")).importOsWorld(document, what, options);
    case "os-harm":
      return (await import("./desktop/os-harm.ts")).importOsHarm(document, what, options);
    case "browser-use":
      return (await import("./browser/browser-use.ts")).importBrowserUse(document, options);
    case "playwright":
      return (await import("./browser/playwright.ts")).importPlaywright(files, options);
    case "inspect":
      return (await import("./sessions/inspect.ts")).importInspect(document, options);
    case "claude-code":
      return (await import("./sessions/claude-code.ts")).importClaudeCode(document, options);
    case "codex":
      return (await import("./sessions/codex.ts")).importCodex(document, options);
    case "atif":
      return (await import("./sessions/atif.ts")).importAtif(document, options);
    case "langfuse":
      return (await import("./sessions/langfuse.ts")).importLangfuse(document, options);
    case "opentelemetry":
      return (await import("./spans/index.ts")).importSpans(spans, options);
    case "scenario":
      throw new InputError(`${what} is a scenario, not a log. Add it to the library with its screenshots, or run it.`);
    case undefined:
      throw unread?.[0] ? new InputError(`${what}: ${unread.slice(0, 5).join(" ")}`) : unknownLog(what);
    default:
      return (await import("./messages/index.ts")).importMessages(format, document, options);
  }
}

export async function importRecognised(log: Recognised, options: ImportOptions = {}): Promise<Imported> {
  const imported = await importAs(log, options);
  const { events } = imported.recording;
  checkLimit("events", events.length, options.what ?? THE_LOG);
  for (const reason of log.unread ?? []) markUnread(events.at(-1), reason);
  return imported;
}

/** Reads each log of a file that may hold many. */
export async function importLogs(bytes: Uint8Array, options: ImportOptions = {}): Promise<Imported[]> {
  const imported: Imported[] = [];
  for (const log of await recognise(bytes, options.what ?? THE_LOG))
    imported.push(await importRecognised(log, options));
  return imported;
}

/** Reads a trace, run or log of any known format, and splits its ground truth from what the verifier may see. */
export async function importLog(bytes: Uint8Array, options: ImportOptions = {}): Promise<Imported> {
  const { what = THE_LOG } = options;
  const [log, ...others] = await recognise(bytes, what);
  if (!log || others.length > 0) throw new InputError(`${what} holds several logs. Read them with importLogs.`);
  return importRecognised(log, options);
}
