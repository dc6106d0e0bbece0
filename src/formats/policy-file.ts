import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../core/errors.ts";
import { isRecord } from "../core/log/content.ts";
import { checkPolicy } from "../core/policy/lint.ts";
import type { Policy } from "../core/policy/policy.ts";
import { filesBelow, isFolder, readRules } from "./files.ts";
import { inPackage } from "./package-files.ts";

const PRESETS = inPackage("presets");

export const presetNames = (): string[] =>
  filesBelow(PRESETS, (name) => name.endsWith(".json")).map((path) => basename(path, ".json"));

function readPolicy(path: string, what: string): Policy {
  const value = readRules(path, what);
  // `$schema` is for the user's editor, and no part of the policy or its hash.
  if (isRecord(value)) delete value.$schema;
  return checkPolicy(value, what);
}

export function loadPreset(name: string): Policy {
  const names = presetNames();
  if (names.includes(name)) return readPolicy(join(PRESETS, `${name}.json`), `The preset ${name}`);
  throw new InputError(`There is no policy file or preset "${name}". The presets are: ${names.join(", ")}.`);
}

/** A policy file, or else the preset of that name. */
export function loadPolicy(fileOrPreset: string): Policy {
  if (existsSync(fileOrPreset) && !isFolder(fileOrPreset))
    return readPolicy(fileOrPreset, `The policy ${fileOrPreset}`);
  return loadPreset(fileOrPreset);
}
