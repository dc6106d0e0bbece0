import { checkOneSource } from "../agents/warrants.ts";
import { InputError, parseAs } from "../core/errors.ts";
import { isRecord } from "../core/log/content.ts";
import { parseWarrants } from "../core/warrant/written.ts";
import { readRules } from "../formats/files.ts";
import { checkFormat } from "../formats/version.ts";
import { DeciderSpec, ModelSpec, PROVIDER_NAMES } from "../models/spec.ts";
import type { DeciderOptions, ExtractorOptions, WarrantOptions } from "./options.ts";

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

function loadWarrants(path: string) {
  const what = `The warrant ${path}`;
  const value = readRules(path, what);
  // `$schema` is for the user's editor.
  if (isRecord(value)) delete value.$schema;
  if (!Array.isArray(value)) checkFormat(value, "sluice-warrant/1", what);
  return parseWarrants(value, what);
}

export function warrantSourceFrom({ warrant, reader: name, readerModel: model, readerUrl: baseUrl }: WarrantOptions) {
  const isBuiltIn = (name ?? "built-in") === "built-in";
  if (isBuiltIn && (model ?? baseUrl) !== undefined)
    throw new InputError("The built-in reader uses no model. Say where the model runs with --reader, such as openai.");
  if (!isBuiltIn && !PROVIDER_NAMES.some((provider) => provider === name))
    throw new InputError(`--reader has no "${name}". Choose from: built-in, ${PROVIDER_NAMES.join(", ")}.`);
  const reader = isBuiltIn ? undefined : parseAs(ModelSpec, { name, model, baseUrl }, "--reader");
  checkOneSource({ warrant, reader });
  return { warrant: warrant === undefined ? undefined : loadWarrants(warrant), reader };
}
