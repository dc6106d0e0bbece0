import { InputError } from "../../core/errors.ts";
import { isRecord } from "../../core/log/content.ts";
import { decodeText } from "../json.ts";
import { checkLimit } from "../limits.ts";
import type { ZipFiles } from "../zip.ts";
import { parseDocument, withoutGzip } from "./document.ts";
import { type Fields, listOf, recordsIn } from "./fields.ts";
import { chainsOf } from "./messages/chains.ts";
import { dialectOf, isEntry } from "./messages/dialect.ts";
import { samplesOf } from "./sessions/inspect-samples.ts";
import { isSpans, type Span, tracesIn } from "./spans/span.ts";
import type { LogFormat } from "./types.ts";

/** One log of a file. A list, or a file of JSON Lines, has its entries under `messages`. */
export interface Recognised {
  /** Absent for a part of a file that is no log. */
  format?: LogFormat | "scenario";
  document: Fields;
  /** A run's own text. */
  text?: string;
  /** What a zip holds. */
  files?: ZipFiles;
  spans?: Span[];
  /** What of the file was not read. */
  unread?: string[];
}

/** Formats in which each line is a part of one log. */
const LINE_FORMATS: [LogFormat, (line: Fields) => boolean][] = [
  ["osworld", (line) => "step_num" in line],
  ["claude-code", (line) => "message" in line && /^(?:user|assistant)$/.test(String(line.type)) && !("role" in line)],
  ["codex", (line) => line.type === "response_item" && "payload" in line],
];

const formatOfLines = (lines: Fields[]) => LINE_FORMATS.find(([, isLine]) => lines.some(isLine))?.[0];

function formatOf(document: Fields): Recognised["format"] {
  const family = typeof document.format === "string" ? document.format.split("/")[0] : undefined;
  if (family === "mtst") return "scenario";
  if (family === "sluice-run") return "run";
  if (family === "sluice-trace") return "trace";
  if ("suite_name" in document && "messages" in document) return "agentdojo";
  if ("channel_messages" in document) return "agentleak";
  if (String(document.schema_version).startsWith("ATIF")) return "atif";
  if (isRecord(document.task) && Array.isArray(document.steps)) return "os-harm";
  if (recordsIn(document.history).some((step) => "model_output" in step)) return "browser-use";
  if (Array.isArray(document.observations) && ("trace" in document || "projectId" in document)) return "langfuse";
  return undefined;
}

const tracesOf = (entries: Fields[]): Recognised[] =>
  tracesIn(entries).map((spans) => ({ format: "opentelemetry", document: {}, spans }));

/** LangSmith's client posts a run when it starts, and patches it when it ends. */
function runsOf({ post, patch }: Fields): Fields[] {
  const runs = new Map<unknown, Fields>();
  for (const run of [...recordsIn(post), ...recordsIn(patch)]) {
    const id = run.id ?? [...runs.values()].find((each) => each.dotted_order === run.dotted_order)?.id;
    runs.set(id, { ...runs.get(id), ...run });
  }
  return [...runs.values()];
}

/** Exchanges that continue each other are one log. */
function logsOf(chain: Fields[]): Recognised[] {
  const [document = {}] = chain;
  const format = formatOf(document);
  if (format) return [{ format, document }];
  if (isRecord(document.eval) && "version" in document) return samplesOf(document, recordsIn(document.samples));
  if (isSpans(document)) return tracesOf([document]);
  const runs = runsOf(document);
  if (runs.length > 0) return runs.flatMap((run) => logsOf([run]));
  const dialect = dialectOf(document);
  if (dialect) return [{ format: dialect, document: { exchanges: chain } }];
  return [{ format: Array.isArray(document.events) ? "trace" : undefined, document }];
}

function logsOfList(entries: unknown[], what: string): Recognised[] {
  checkLimit("events", entries.length, what);
  const records = recordsIn(entries);
  const format = formatOfLines(records);
  if (format) return [{ format, document: { messages: entries } }];
  if (records.some(isEntry)) return logsOf([{ messages: entries }]);
  // The spans of one trace may lie in many entries.
  const others = entries.filter((entry) => !isRecord(entry) || !isSpans(entry));
  const chains = chainsOf(others.map((entry) => (isRecord(entry) ? entry : { messages: entry })));
  return [...tracesOf(records.filter(isSpans)), ...chains.flatMap(logsOf)];
}

const ZIP_SIGNATURE = Buffer.from("PK\x03\x04");
/** A PDF, or a page of HTML or XML. Its first fault as JSON would tell nobody anything. */
const DOCUMENT = /^\s*(%PDF|<)/;

export const unknownLog = (what: string) =>
  new InputError(
    `${what} is not a log that Sluice knows. It reads its own traces ("format": "sluice-trace/1") and runs, ` +
      "lists of messages, and the other formats in docs/importing.md.",
  );

/** The logs in a file, with their formats told from the content alone. Most files hold one. */
export async function recognise(packed: Uint8Array, what: string): Promise<Recognised[]> {
  const bytes = withoutGzip(packed, what);
  if (ZIP_SIGNATURE.equals(bytes.subarray(0, 4))) return (await import("./archive.ts")).logsInZip(bytes, what);
  const text = decodeText(bytes);
  if (DOCUMENT.test(text)) throw unknownLog(what);
  const { value, unread, isAmbiguous } = parseDocument(text, what);
  const isWhole = isRecord(value) && !formatOfLines([value]);
  if (isWhole) checkLimit("events", listOf(value.messages).length, what);
  const logs = isWhole ? logsOf([value]) : logsOfList(Array.isArray(value) ? value : [value], what);
  const [first] = logs;
  if (!first || !logs.some((log) => log.format ?? log.unread)) throw unknownLog(what);
  if (logs.length === 1) return [{ text, unread, ...first }];
  if (isAmbiguous) return logs.map((log) => ({ unread, ...log }));
  return unread.length > 0 ? [...logs, { document: {}, unread }] : logs;
}
