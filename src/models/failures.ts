import { z } from "zod";
import { InputError, messageOf } from "../core/errors.ts";
import { tryParseJson } from "../formats/computer-use/json.ts";
import { type Endpoint, REMOTE_PROVIDERS } from "./endpoint.ts";
import { proxyFor } from "./proxied-fetch.ts";

/** A model could not be asked. The message names the fix, and never holds a key. */
export class ModelError extends InputError {}

/** The server found that the question and the longest answer allowed do not both fit its context. */
export class ContextError extends ModelError {}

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

const isOverContext = (status: number, body: string): boolean =>
  (status === 400 || status === 422) &&
  /context[ _](?:length|size|window|limit)|max_(?:completion_|new_|total_)?tokens|max_model_len|prompt is too long/i.test(
    body,
  );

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
  if (status === 407) return "The proxy wants a sign-in. Put the user name and password in its URL.";
  if (status === 413) return "The request is too large for this server. Use smaller screenshots, or raise its limit.";
  if (isOverContext(status, body)) return "The request does not fit the model's context. Give the server a larger one.";
  if (isOutOfCredit(body)) return "The account has no credit left.";
  if (status === 429) return "The rate limit did not lift. Wait, or run fewer scenarios at once.";
  if (status >= 500) return "The server is failing or overloaded. Try again later.";
  return `Check that "${model}" accepts images and suits this decider.`;
}

export function refusal(endpoint: Endpoint, status: number, body: string): ModelError {
  const said = serverSays(body);
  return new (isOverContext(status, body) ? ContextError : ModelError)(
    `${endpoint.baseUrl} answered ${status}${said && ` (${said})`}. ${fixFor(endpoint, status, body)}`,
  );
}

export const causeOf = (error: unknown): unknown => (error instanceof Error && error.cause) || error;

export function unreachable({ provider, baseUrl }: Endpoint, error: unknown): ModelError {
  const cause = causeOf(error);
  const why = cause instanceof Error && "code" in cause ? String(cause.code) : messageOf(cause);
  const fix = proxyFor(baseUrl)
    ? "It is called through the proxy in HTTPS_PROXY or HTTP_PROXY. Check that, or list its host in NO_PROXY."
    : "Start its server, or correct the base URL.";
  return new ModelError(
    provider === "local"
      ? `The local model's server stopped answering (${why}). It may have run out of memory: free some, and run again.`
      : `Cannot reach the model at ${baseUrl} (${why}). ${fix}`,
  );
}

export const tooSlow = ({ baseUrl }: Endpoint, timeoutMs: number): ModelError =>
  new ModelError(
    `The model at ${baseUrl} did not answer within ${timeoutMs / 1000} s. Use a smaller model, or a less busy server.`,
  );
