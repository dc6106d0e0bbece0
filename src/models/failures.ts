import { z } from "zod";
import { InputError, messageOf } from "../core/errors.ts";
import { tryParseJson } from "../formats/computer-use/json.ts";
import { type Endpoint, REMOTE_PROVIDERS } from "./endpoint.ts";

/** A model could not be asked. The message names the fix, and never holds a key. */
export class ModelError extends InputError {}

const SHOWN_CHARACTERS = 300;
const ErrorBody = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

function serverSays(body: string): string {
  const error = ErrorBody.safeParse(tryParseJson(body)).data?.error ?? body;
  const text = typeof error === "string" ? error : error.message;
  return text
    .slice(0, SHOWN_CHARACTERS)
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
}

/** OpenAI answers 429 to this too, but waiting does not help. */
export const isOutOfCredit = (body: string): boolean => body.includes("insufficient_quota");

function fixFor({ provider, model, key }: Endpoint, status: number, body: string): string {
  if (provider === "local") return "Check that the model is a vision model that transformers can run.";
  const { keyVariable, urlVariable } = REMOTE_PROVIDERS[provider];
  if (status < 400) return "Redirects are not followed. Give the server's final address as the base URL.";
  if (status === 401 || status === 403) {
    return key
      ? `Check the key in ${keyVariable}.`
      : `No key was sent: ${keyVariable} goes only to the server in ${urlVariable}. Set both where Sluice is started.`;
  }
  if (status === 404) return `Check that the server has a model "${model}", and that the base URL ends in /v1.`;
  if (isOutOfCredit(body)) return "The account has no credit left.";
  if (status === 429) return "The rate limit did not lift. Wait, or run fewer scenarios at once.";
  if (status >= 500) return "The server is failing or overloaded. Try again later.";
  return `Check that "${model}" accepts images and suits this decider.`;
}

export function refusal(endpoint: Endpoint, status: number, body: string): ModelError {
  const said = serverSays(body);
  return new ModelError(
    `${endpoint.baseUrl} answered ${status}${said && ` (${said})`}. ${fixFor(endpoint, status, body)}`,
  );
}

export const causeOf = (error: unknown): unknown => (error instanceof Error && error.cause) || error;

export function unreachable({ provider, baseUrl }: Endpoint, error: unknown): ModelError {
  const cause = causeOf(error);
  const why = cause instanceof Error && "code" in cause ? String(cause.code) : messageOf(cause);
  return new ModelError(
    provider === "local"
      ? `The local model's server stopped answering (${why}). It may have run out of memory: free some, and run again.`
      : `Cannot reach the model at ${baseUrl} (${why}). Start its server, or correct the base URL.`,
  );
}

export const tooSlow = ({ baseUrl }: Endpoint, timeoutMs: number): ModelError =>
  new ModelError(
    `The model at ${baseUrl} did not answer within ${timeoutMs / 1000} s. Use a smaller model, or a less busy server.`,
  );
