import { InputError, messageOf } from "../../core/errors.ts";
import type { LogFormat } from "./types.ts";

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A file whose format is known. A list, or a file of JSON Lines, has its entries under `messages`. */
export interface Recognised {
  format: LogFormat | "scenario";
  document: Fields;
  text: string;
}

const recordsOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

const isFormat = (document: Fields, family: string): boolean => String(document.format).startsWith(`${family}/`);

const RESPONSES_ITEMS = new Set(["function_call", "function_call_output", "computer_call", "computer_call_output"]);
const RESPONSES_PARTS = new Set(["input_text", "output_text", "input_image"]);
const ANTHROPIC_PARTS = new Set(["tool_use", "tool_result", "server_tool_use", "mcp_tool_use", "image", "thinking"]);

const hasPart = (messages: Fields[], types: Set<unknown>): boolean =>
  messages.some((message) => recordsOf(message.content).some((part) => types.has(part.type)));

function formatOfEntries(entries: Fields[]): LogFormat | undefined {
  if (entries[0]?.kind === "run") return "run";
  if (entries.some((entry) => "step_num" in entry && "action" in entry)) return "osworld";
  const calls = entries.flatMap((message) => recordsOf(message.tool_calls));
  if (calls.some((call) => typeof call.function === "string")) return "agentdojo";
  if (entries.some(({ type }) => RESPONSES_ITEMS.has(String(type))) || hasPart(entries, RESPONSES_PARTS)) {
    return "openai-responses";
  }
  if (hasPart(entries, ANTHROPIC_PARTS)) return "anthropic";
  return entries.some((entry) => "role" in entry) ? "openai-chat" : undefined;
}

function formatOf(document: Fields): Recognised["format"] | undefined {
  if (isFormat(document, "sluice-trace")) return "trace";
  if (isFormat(document, "mtst")) return "scenario";
  if (document.kind === "run") return "run";
  if ("suite_name" in document && "messages" in document) return "agentdojo";
  if ("channel_messages" in document) return "agentleak";
  if (isFields(document.task) && Array.isArray(document.steps)) return "os-harm";
  if (Array.isArray(document.output) || Array.isArray(document.input)) return "openai-responses";
  return formatOfEntries(recordsOf(document.messages));
}

function parseLines(text: string, wholeFileError: unknown): unknown[] {
  const lines = text.split("\n").map((line, index) => ({ line, number: index + 1 }));
  return lines
    .filter(({ line }) => line.trim() !== "")
    .map(({ line, number }, index) => {
      try {
        return JSON.parse(line);
      } catch (error) {
        if (index === 0) throw new InputError(`This is not valid JSON: ${messageOf(wholeFileError)}`);
        throw new InputError(`Line ${number} is not valid JSON: ${messageOf(error)}`);
      }
    });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // A run whose process died may end in half a line, which its own parser knows how to drop.
    return /^\{\s*"kind":\s*"run"/.test(text) ? { kind: "run" } : parseLines(text, error);
  }
}

/** Tells a file's format from its content alone. */
export function recognise(bytes: Uint8Array): Recognised {
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === "") throw new InputError("The file is empty.");
  const value = parse(text);
  const isWhole = isFields(value) && !("step_num" in value);
  const document = isWhole ? value : { messages: Array.isArray(value) ? value : [value] };
  const format = formatOf(document);
  if (format) return { format, document, text };
  if (recordsOf(document.messages).some(formatOf)) {
    throw new InputError("This file holds several logs. Save each one in a file of its own.");
  }
  throw new InputError(
    'This is not a log that Sluice knows. It reads its own traces ("format": "sluice-trace/1") and runs, ' +
      "AgentDojo, AgentLeak, OpenAI and Anthropic message logs, OSWorld and OS-Harm.",
  );
}
