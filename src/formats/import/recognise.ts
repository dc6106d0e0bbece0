import { isRecord } from "../../core/content.ts";
import { InputError } from "../../core/errors.ts";
import { checkLimit } from "../limits.ts";
import { parseDocument, textOfFile } from "./document.ts";
import { type Fields, listOf, recordsIn } from "./fields.ts";
import { chainsOf } from "./messages/chains.ts";
import { dialectOf, isEntry } from "./messages/dialect.ts";
import type { LogFormat } from "./types.ts";

/** One log of a file. A list, or a file of JSON Lines, has its entries under `messages`. */
export interface Recognised {
  /** Absent for an entry that is no log, in a file of many. */
  format?: LogFormat | "scenario";
  document: Fields;
  /** A run's own text. */
  text?: string;
  /** Lines of the file that were not read. */
  unread?: string[];
}

function formatOfEntries(entries: Fields[]): LogFormat | undefined {
  if (entries.some((entry) => "step_num" in entry)) return "osworld";
  return undefined;
}

function formatOf(document: Fields): Recognised["format"] {
  const family = typeof document.format === "string" ? document.format.split("/")[0] : undefined;
  if (family === "mtst") return "scenario";
  if (family === "sluice-run") return "run";
  if (family === "sluice-trace") return "trace";
  if ("suite_name" in document && "messages" in document) return "agentdojo";
  if ("channel_messages" in document) return "agentleak";
  if (isRecord(document.task) && Array.isArray(document.steps)) return "os-harm";
  return undefined;
}

/** Exchanges that continue each other are one log. */
function logOf(chain: Fields[]): Recognised {
  const [document = {}] = chain;
  const format = formatOf(document);
  if (format) return { format, document };
  const dialect = dialectOf(document);
  if (dialect) return { format: dialect, document: { exchanges: chain } };
  return { format: Array.isArray(document.events) ? "trace" : undefined, document };
}

function logsOfList(entries: unknown[], what: string): Recognised[] {
  checkLimit("events", entries.length, what);
  const records = recordsIn(entries);
  const format = formatOfEntries(records);
  if (format) return [{ format, document: { messages: entries } }];
  if (records.some(isEntry)) return [logOf([{ messages: entries }])];
  return chainsOf(entries.map((entry) => (isRecord(entry) ? entry : { messages: entry }))).map(logOf);
}

const ZIP_SIGNATURE = "PK\x03\x04";
/** A PDF, or a page of HTML or XML. Its first fault as JSON would tell nobody anything. */
const DOCUMENT = /^\s*(%PDF|<)/;

export const unknownLog = (what: string) =>
  new InputError(
    `${what} is not a log that Sluice knows. It reads its own traces ("format": "sluice-trace/1") and runs, ` +
      "lists of messages, and the other formats in docs/importing.md.",
  );

/** The logs in a file, with their formats told from the content alone. Most files hold one. */
export async function recognise(bytes: Uint8Array, what: string): Promise<Recognised[]> {
  const text = textOfFile(bytes, what);
  if (text.startsWith(ZIP_SIGNATURE)) {
    throw new InputError(`${what} is a zip. Unpack it, or give it to \`sluice import\` if Sluice exported it.`);
  }
  if (DOCUMENT.test(text)) throw unknownLog(what);
  const { value, unread } = parseDocument(text, what);
  const isWhole = isRecord(value) && !formatOfEntries([value]);
  if (isWhole) checkLimit("events", listOf(value.messages).length, what);
  const logs = isWhole ? [logOf([value])] : logsOfList(Array.isArray(value) ? value : [value], what);
  const [first] = logs;
  if (!first || !logs.some(({ format }) => format)) throw unknownLog(what);
  if (logs.length === 1) return [{ ...first, text, unread }];
  return unread.length > 0 ? [...logs, { document: {}, unread }] : logs;
}
