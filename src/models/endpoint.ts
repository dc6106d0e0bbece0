import { InputError } from "../core/errors.ts";
import type { ModelSpec, ProviderName } from "./spec.ts";

export type RemoteProvider = Exclude<ProviderName, "local">;

export const REMOTE_PROVIDERS = {
  openai: { home: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY", urlVariable: "OPENAI_BASE_URL" },
  anthropic: {
    home: "https://api.anthropic.com/v1",
    keyVariable: "ANTHROPIC_API_KEY",
    urlVariable: "ANTHROPIC_BASE_URL",
  },
} satisfies Record<RemoteProvider, object>;

/** A server and a model on it. */
export interface Endpoint {
  provider: ProviderName;
  baseUrl: string;
  /** The model's name in runs and messages. */
  model: string;
  /** The model's name in requests. */
  servedAs: string;
  key?: string;
}

/** The text is never quoted in a message, since it may hold a password. */
function parseBaseUrl(text: string, provider: RemoteProvider, origin: string): string {
  const url = URL.parse(text);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InputError(`${origin} must start with http:// or https://, as in http://localhost:11434/v1.`);
  }
  if (url.username || url.password || url.search) {
    const { keyVariable } = REMOTE_PROVIDERS[provider];
    throw new InputError(`${origin} must not hold a user name, password or query. Put a key in ${keyVariable}.`);
  }
  const path = url.pathname.split("/").filter(Boolean).join("/");
  // Anthropic's own clients take the base URL without the version.
  const versioned = provider === "anthropic" && !/(^|\/)v1$/.test(path) ? [path, "v1"] : [path];
  return [url.origin, ...versioned].filter(Boolean).join("/");
}

/** What the environment sets up for a provider: one base URL, and the key that belongs to it. */
export function configuredServer(provider: RemoteProvider): { baseUrl: string; key?: string } {
  const { home, keyVariable, urlVariable } = REMOTE_PROVIDERS[provider];
  const url = process.env[urlVariable]?.trim();
  return {
    baseUrl: url ? parseBaseUrl(url, provider, urlVariable) : home,
    key: process.env[keyVariable]?.trim() || undefined,
  };
}

/** A base URL can come from a form or a file, so it gets the key only if the environment names the same URL. */
export function remoteEndpoint(provider: RemoteProvider, { model, baseUrl }: Omit<ModelSpec, "name">): Endpoint {
  const { home, keyVariable } = REMOTE_PROVIDERS[provider];
  if (!model) throw new InputError("Name the model with --model, spelled as its server spells it.");
  const configured = configuredServer(provider);
  const url = baseUrl ? parseBaseUrl(baseUrl, provider, "The base URL") : configured.baseUrl;
  const key = url === configured.baseUrl ? configured.key : undefined;
  if (url === home && !key) {
    throw new InputError(
      `${home} needs a key. Set ${keyVariable} where Sluice is started, or name your own server with --base-url.`,
    );
  }
  if (key && !/^[ -~]+$/.test(key)) {
    throw new InputError(`${keyVariable} holds a line break or another character that no key has. Copy the key again.`);
  }
  return { provider, baseUrl: url, model, servedAs: model, key };
}
