import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  APICallError,
  generateText,
  type ImagePart,
  type JSONValue,
  type LanguageModelUsage,
  wrapLanguageModel,
} from "ai";
import type { ModelCall } from "../formats/run.ts";
import { noteRetry } from "./attempts.ts";
import type { Connection } from "./connection.ts";
import { REMOTE_PROVIDERS } from "./endpoint.ts";
import { ContextError, ModelError } from "./failures.ts";

export interface Question {
  system?: string;
  text: string;
  /** A PNG, JPEG or WebP. */
  image?: Uint8Array;
  /** How long a sensible answer can be. */
  maxTokens: number;
  /** A JSON Schema for servers that can enforce one. The prompt must still describe it, and the reply be validated. */
  schema?: JSONValue;
}

export interface Answer {
  text: string;
  /** The model ran out of tokens, so `text` is not whole. */
  cutOff: boolean;
  tokens: ModelCall["tokens"];
}

/** Thinking counts against the limit. The local server gets none: a small model would ramble up to it. */
const THINKING_TOKENS = 4096;

/** The key is always given, since the SDK would otherwise take one from the environment for any base URL. */
export const anthropicOf = ({ baseUrl, key, fetch }: Connection) =>
  createAnthropic({ baseURL: baseUrl, apiKey: key ?? "", fetch });

/** The SDK prints its warnings on standard output, where they would break the lines of `--json`. */
export const withoutWarnings = (model: Parameters<typeof wrapLanguageModel>[0]["model"]) =>
  wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      wrapGenerate: async ({ doGenerate }) => ({ ...(await doGenerate()), warnings: [] }),
    },
  });

/** Hosted reasoning models refuse a temperature; other servers default to a high one. */
function settingsFor(connection: Connection, schema: Question["schema"]) {
  const { provider, baseUrl: baseURL, key: apiKey, servedAs, fetch } = connection;
  if (provider === "anthropic") return { model: anthropicOf(connection)(servedAs) };
  if (baseURL === REMOTE_PROVIDERS.openai.home)
    return { model: createOpenAI({ baseURL, apiKey, fetch }).chat(servedAs) };
  const format = schema && provider !== "local" && { type: "json_schema", json_schema: { name: "reply", schema } };
  const transformRequestBody = (body: object) => ({ ...body, response_format: format || undefined });
  const server = createOpenAICompatible({ name: "server", baseURL, apiKey, fetch, transformRequestBody });
  return { model: server(servedAs), temperature: 0 };
}

export const tokensOf = (usage: LanguageModelUsage): ModelCall["tokens"] => ({
  input: usage.inputTokens,
  output: usage.outputTokens,
});

export const wrongApi = ({ baseUrl }: Connection): ModelError =>
  new ModelError(`${baseUrl} answered, but not as this decider's API does. Check the base URL; most end in /v1.`);

/** Servers with no room for `THINKING_TOKENS`. Given no limit, a server allows what is left of its context. */
const cramped = new WeakSet<Connection>();

/** Ollama and vLLM can take a call out of the model's text and return it apart. It is put back as the model wrote it. */
const asWritten = ({ text, toolCalls }: Awaited<ReturnType<typeof generateText>>): string =>
  [
    ...(text || !toolCalls.length ? [text] : []),
    ...toolCalls.map(
      ({ toolName, input }) => `<tool_call>\n${JSON.stringify({ name: toolName, arguments: input })}\n</tool_call>`,
    ),
  ].join("\n");

/** One question, with no memory of earlier ones. */
export async function ask(connection: Connection, question: Question, signal?: AbortSignal): Promise<Answer> {
  const { system, text, image, maxTokens, schema } = question;
  const { model, temperature } = settingsFor(connection, schema);
  const pictures: ImagePart[] = image ? [{ type: "image", image }] : [];
  const limit = cramped.has(connection)
    ? undefined
    : maxTokens + (connection.provider === "local" ? 0 : THINKING_TOKENS);
  try {
    const result = await generateText({
      model: withoutWarnings(model),
      temperature,
      system,
      messages: [{ role: "user", content: [...pictures, { type: "text", text }] }],
      maxOutputTokens: limit,
      maxRetries: 0,
      abortSignal: signal,
    });
    return { text: asWritten(result), cutOff: result.finishReason === "length", tokens: tokensOf(result.usage) };
  } catch (error) {
    if (error instanceof ContextError && limit && connection.provider === "openai") {
      cramped.add(connection);
      noteRetry(error);
      return ask(connection, question, signal);
    }
    throw APICallError.isInstance(error) ? wrongApi(connection) : error;
  }
}

/** A question as the log keeps it. */
export const promptOf = ({ system, text }: Question): string => (system ? `${system}\n\n${text}` : text);
