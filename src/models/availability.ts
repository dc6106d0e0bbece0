import { messageOf } from "../core/errors.ts";
import { DECIDERS, DEFAULT_LOCAL_MODEL, isModelDecider, MODEL_DECIDERS } from "./catalogue.ts";
import { configuredServer, REMOTE_PROVIDERS, type RemoteProvider } from "./endpoint.ts";
import { type ComputerTool, type CoordinateSpace, DECIDER_NAMES, type DeciderName } from "./spec.ts";

/** What a form needs to offer a decider. It says whether there is a key, never what the key is. */
export interface DeciderChoice {
  name: DeciderName;
  title: string;
  summary: string;
  coordinates: readonly CoordinateSpace[];
  tools: readonly ComputerTool[];
  needsModel: boolean;
  defaultModel?: string;
  baseUrl?: string;
  hasKey?: boolean;
  /** What must be set before it can be used. */
  hint?: string;
}

function serverSettings(provider: RemoteProvider): Pick<DeciderChoice, "baseUrl" | "hasKey" | "hint"> {
  const { home, keyVariable } = REMOTE_PROVIDERS[provider];
  try {
    const { baseUrl, key } = configuredServer(provider);
    const hint = `Give the base URL of your own server, or set ${keyVariable} and start Sluice again.`;
    return { baseUrl, hasKey: key !== undefined, hint: baseUrl === home && !key ? hint : undefined };
  } catch (error) {
    return { hint: messageOf(error) };
  }
}

function choiceOf(name: DeciderName): DeciderChoice {
  const { title, summary } = DECIDERS[name];
  if (!isModelDecider(name)) return { name, title, summary, coordinates: [], tools: [], needsModel: false };
  const { provider, coordinates, tools = [] } = MODEL_DECIDERS[name];
  const choice = { name, title, summary, coordinates, tools };
  return provider === "local"
    ? { ...choice, needsModel: false, defaultModel: DEFAULT_LOCAL_MODEL }
    : { ...choice, needsModel: true, ...serverSettings(provider) };
}

export const deciderChoices = (): DeciderChoice[] => DECIDER_NAMES.map(choiceOf);
