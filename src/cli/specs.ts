import { InputError, parseAs } from "../core/errors.ts";
import { DeciderSpec, ModelSpec } from "../models/spec.ts";
import type { DeciderOptions, ExtractorOptions } from "./options.ts";

export function deciderFrom({ decider: name, model, baseUrl, coordinates, tool }: DeciderOptions): DeciderSpec {
  if (name === "manual") throw new InputError("A person needs a screen to act on. Use manual in `sluice serve`.");
  if (name === "replay" && (model ?? baseUrl) !== undefined) {
    throw new InputError("A replay uses no model. Say where the model runs with --decider, such as local or openai.");
  }
  return parseAs(DeciderSpec, { name, model, baseUrl, coordinates, tool }, "--decider");
}

export function extractorFrom({
  extractor: name,
  extractorModel,
  extractorUrl,
}: ExtractorOptions): ModelSpec | undefined {
  if ((name ?? extractorModel ?? extractorUrl) === undefined) return undefined;
  return parseAs(ModelSpec, { name, model: extractorModel, baseUrl: extractorUrl }, "--extractor");
}
