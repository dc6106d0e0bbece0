import { InvalidArgumentError, Option } from "commander";
import { DEFENSE_NAMES, type DefenseName } from "../core/defenses.ts";
import type { Policy } from "../core/policy.ts";
import { DEFAULT_WORKSPACE } from "../formats/store/layout.ts";

/** What the shared flags parse to. */
export interface SharedOptions {
  policy?: string;
  defense: DefenseName;
  workspace: string;
  json?: boolean;
}

export interface DeciderOptions {
  decider: string;
  model?: string;
  baseUrl?: string;
  coordinates?: string;
  tool?: string;
  maxSteps?: number;
}

export interface ExtractorOptions {
  extractor?: string;
  extractorModel?: string;
  extractorUrl?: string;
}

/** Parses a flag's value as a whole number within bounds. */
export const integer =
  (min: number, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };

export const policyOption = () => new Option("--policy <file-or-preset>", "replace each input's own policy");

export const defenseOption = () =>
  new Option("--defense <name>", "the comparison arm; none gates nothing").choices(DEFENSE_NAMES).default("full");

export const workspaceOption = () =>
  new Option("--workspace <dir>", "where runs and your scenarios are kept").default(DEFAULT_WORKSPACE);

export const jsonOption = () => new Option("--json", "print JSON on standard output");

export const deciderOptions = (): Option[] => [
  new Option("--decider <name>", "who proposes actions: replay, local, or a model provider").default("replay"),
  new Option("--model <name>", "the decider's model"),
  new Option("--base-url <url>", "the address of the model's API"),
  new Option("--coordinates <space>", "the coordinate space that the model points in"),
  new Option("--tool <version>", "the version of a provider's computer tool"),
  new Option("--max-steps <n>", "end a run after this many steps").argParser(integer(1)),
];

export const extractorOptions = (): Option[] => [
  new Option("--extractor <name>", "the provider of a defence-side model, which can add labels"),
  new Option("--extractor-model <name>", "the defence-side model"),
  new Option("--extractor-url <url>", "the address of the defence-side model's API"),
];

/** The policy that `--policy` names, if it was given. */
export async function policyFrom({ policy }: { policy?: string }): Promise<Policy | undefined> {
  if (policy === undefined) return undefined;
  const { loadPolicy } = await import("../formats/policy-file.ts");
  const { notePolicyWarnings } = await import("./policy-warnings.ts");
  const loaded = loadPolicy(policy);
  notePolicyWarnings(loaded, policy);
  return loaded;
}
