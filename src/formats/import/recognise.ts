import { isRecord } from "../../core/content.ts";
import { InputError } from "../../core/errors.ts";
import { decodeText, parseJson } from "../json.ts";
import type { LogFormat } from "./types.ts";

export type Fields = Record<string, unknown>;

/** A file whose format is known. A list, or a file of JSON Lines, has its entries under `messages`. */
export interface Recognised {
  format: LogFormat | "scenario";
  document: Fields;
  text: string;
}

export const recordsIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The messages of a provider's log: a bare list, a request body, a response, or a request with its response. */
export function messagesOf(document: Fields): unknown[] {
  const request = isRecord(document.request) ? document.request : document;
  const response = isRecord(document.response) ? document.response : document;
  const prompt = typeof request.input === "string" ? [{ role: "user", content: request.input }] : listOf(request.input);
  const choices = recordsIn(response.choices).slice(0, 1);
  const reply = response.role === undefined ? choices.map(({ message }) => message) : [response];
  return [...listOf(request.messages), ...prompt, ...listOf(response.output), ...reply];
}

const RESPONSES_PARTS = new Set(["input_text", "output_text", "input_image"]);
const ANTHROPIC_PARTS = new Set(["tool_use", "tool_result", "server_tool_use", "mcp_tool_use", "image", "thinking"]);

const hasPart = (messages: Fields[], types: Set<unknown>): boolean =>
  messages.some((message) => recordsIn(message.content).some((part) => types.has(part.type)));

const isResponsesCall = ({ type }: Fields): boolean => typeof type === "string" && /_call(_output)?$/.test(type);

function formatOfEntries(entries: Fields[]): LogFormat | undefined {
  if (entries.some((entry) => "step_num" in entry)) return "osworld";
  const calls = entries.flatMap((message) => recordsIn(message.tool_calls));
  if (calls.some((call) => typeof call.function === "string")) return "agentdojo";
  if (entries.some(isResponsesCall) || hasPart(entries, RESPONSES_PARTS)) return "openai-responses";
  if (hasPart(entries, ANTHROPIC_PARTS)) return "anthropic";
  return entries.some((entry) => "role" in entry) ? "openai-chat" : undefined;
}

function formatOf(document: Fields): Recognised["format"] | undefined {
  const family = typeof document.format === "string" ? document.format.split("/")[0] : undefined;
  if (family === "mtst") return "scenario";
  if (family === "sluice-run") return "run";
  if (family === "sluice-trace" || Array.isArray(document.events)) return "trace";
  if ("suite_name" in document && "messages" in document) return "agentdojo";
  if ("channel_messages" in document) return "agentleak";
  if (isRecord(document.task) && Array.isArray(document.steps)) return "os-harm";
  return formatOfEntries(recordsIn(messagesOf(document)));
}

/** A file is JSON Lines when its first line is a whole value and more follows. */
const FIRST_OF_LINES = /^\s*(\{.*\})[ \t\r]*\n\s*\{/;

function parse(text: string, what: string): unknown {
  const firstLine = FIRST_OF_LINES.exec(text)?.[1];
  if (firstLine === undefined) return parseJson(text, what);
  const first = parseJson(firstLine, `${what}, line 1,`);
  // A run whose process died may end in half a line, which its own parser knows how to drop.
  if (isRecord(first) && formatOf(first) === "run") return first;
  return text
    .split("\n")
    .flatMap((line, index) => (line.trim() ? [parseJson(line, `${what}, line ${index + 1},`)] : []));
}

const ZIP_SIGNATURE = "PK\x03\x04";
/** A PDF, or a page of HTML or XML. Its first fault as JSON would tell nobody anything. */
const DOCUMENT = /^\s*(%PDF|<)/;

const unknownLog = (what: string) =>
  new InputError(
    `${what} is not a log that Sluice knows. It reads its own traces ("format": "sluice-trace/1") and runs, ` +
      "AgentDojo, AgentLeak, OpenAI and Anthropic message logs, OSWorld and OS-Harm.",
  );

/** Tells a file's format from its content alone. */
export function recognise(bytes: Uint8Array, what: string): Recognised {
  const text = decodeText(bytes);
  if (text.startsWith(ZIP_SIGNATURE)) {
    throw new InputError(`${what} is a zip. Unpack it, or give it to \`sluice import\` if Sluice exported it.`);
  }
  if (DOCUMENT.test(text)) throw unknownLog(what);
  const value = parse(text, what);
  const isWhole = isRecord(value) && !("step_num" in value);
  const document = isWhole ? value : { messages: Array.isArray(value) ? value : [value] };
  const format = formatOf(document);
  if (format) return { format, document, text };
  if (recordsIn(document.messages).some(formatOf)) {
    throw new InputError(`${what} holds several logs. Save each one in a file of its own.`);
  }
  throw unknownLog(what);
}
