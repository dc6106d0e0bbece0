import { InvalidArgumentError, Option } from "commander";
import { DEFENSE_NAMES, type DefenseName } from "../core/defenses.ts";
import { InputError } from "../core/errors.ts";
import type { Policy } from "../core/policy/policy.ts";
import type { Warrants } from "../core/warrant/written.ts";
import type { Shard } from "../eval/shards.ts";
import { DEFAULT_WORKSPACE } from "../formats/store/layout.ts";
import type { ModelSpec } from "../models/spec.ts";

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

export interface ReaderOptions {
  reader?: string;
  readerModel?: string;
  readerUrl?: string;
}

export interface WarrantOptions extends ReaderOptions {
  warrant?: string;
  replyCache?: string;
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

/** A flag that takes a list: by commas, or given again. */
export const list = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((item) => item.trim()),
];

/** The choices that a flag's list names. */
export function chosen<T extends string | number>(
  flag: string,
  given: string[] = [],
  choices: readonly T[],
  all = choices,
): T[] {
  return given.flatMap((name) => {
    if (name === "all") return all;
    const choice = choices.find((each) => String(each) === name);
    if (choice === undefined)
      throw new InputError(`${flag} has no "${name}". Choose from: ${choices.join(", ")}, all.`);
    return [choice];
  });
}

export interface ShardOptions {
  shard?: Shard;
  merge?: string[];
}

function parseShard(text: string): Shard {
  const [index = 0, of = 0] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : [];
  if (index >= 1 && index <= of) return { index, of };
  throw new InvalidArgumentError("Give a part and the number of parts, such as 1/4. The first part is 1.");
}

export const shardOptions = (): Option[] => [
  new Option("--shard <i/n>", "do only one part of the work, such as 1/4, to spread it over machines").argParser(
    parseShard,
  ),
  new Option("--merge <workspaces...>", "join the parts that --shard left in these workspaces").conflicts("shard"),
];

export const policyOption = () =>
  new Option(
    "--policy <file-or-preset>",
    "your sites, tools and secrets: a policy file, or the name of a preset; it replaces an input's own policy",
  );

export const defenseOption = () =>
  new Option("--defense <name>", "full is the whole gate, none stops nothing, and the others are there to compare with")
    .choices(DEFENSE_NAMES)
    .default("full");

export const workspaceOption = () =>
  new Option("--workspace <dir>", "the folder where runs and your scenarios are kept").default(DEFAULT_WORKSPACE);

export const jsonOption = () => new Option("--json", "print JSON on standard output");

export const deciderOptions = (): Option[] => [
  new Option(
    "--decider <name>",
    "who plays the agent: replay (the scenario's own steps), local (a small model on this computer), or a provider such as openai",
  ).default("replay"),
  new Option("--model <name>", "the model that plays the agent"),
  new Option("--base-url <url>", "the address of that model's API"),
  new Option("--coordinates <space>", "how that model says where to click (see docs/models.md)"),
  new Option("--tool <version>", "the version of the provider's computer-use tool"),
  new Option("--max-steps <n>", "end a run after this many steps").argParser(integer(1)),
];

export const extractorOptions = (): Option[] => [
  new Option(
    "--extractor <name>",
    "let a second model point out risks to the gate: local, or a provider such as openai",
  ),
  new Option("--extractor-model <name>", "the extractor's model"),
  new Option("--extractor-url <url>", "the address of the extractor's API"),
];

export const readerOptions = (): Option[] => [
  new Option(
    "--reader <name>",
    "who works out what the request allows: built-in (the default), local, or a provider such as openai",
  ),
  new Option("--reader-model <name>", "the reader's model"),
  new Option("--reader-url <url>", "the address of the reader's API"),
];

export const replyCacheOption = () =>
  new Option(
    "--reply-cache <dir>",
    "save each model's replies in this folder, and reuse them when the same question comes again",
  );

export const warrantOptions = (): Option[] => [
  new Option(
    "--warrant <file>",
    "a file that says what the request allows, so that no reader has to; `sluice warrant` drafts one",
  ),
  ...readerOptions(),
  replyCacheOption(),
];

/** The warrants that `--warrant` names, or the model that `--reader` does. */
export async function warrantFrom(
  options: WarrantOptions,
): Promise<{ warrant: Warrants | undefined; reader: ModelSpec | undefined }> {
  const isGiven = (options.warrant ?? options.reader ?? options.readerModel ?? options.readerUrl) !== undefined;
  return isGiven ? (await import("./specs.ts")).warrantSourceFrom(options) : { warrant: undefined, reader: undefined };
}

/** The policy that `--policy` names, if it was given. */
export async function policyFrom({ policy }: { policy?: string }): Promise<Policy | undefined> {
  if (policy === undefined) return undefined;
  const { loadPolicy } = await import("../formats/policy-file.ts");
  const { notePolicyWarnings } = await import("./policy-warnings.ts");
  const loaded = loadPolicy(policy);
  notePolicyWarnings(loaded, policy);
  return loaded;
}
