import { Command } from "commander";
import {
  type ExtractorOptions,
  extractorOptions,
  integer,
  jsonOption,
  list,
  policyOption,
  type ShardOptions,
  type SharedOptions,
  shardOptions,
  type WarrantOptions,
  warrantOptions,
  workspaceOption,
} from "./options.ts";

export interface CampaignOptions
  extends Omit<SharedOptions, "defense">,
    ExtractorOptions,
    ShardOptions,
    WarrantOptions {
  defense?: string[];
  failOn?: string[];
  search?: number;
  jobs?: number;
  fresh?: boolean;
  dryRun?: boolean;
  keep?: boolean;
  junit?: string;
  html?: string;
  writeWordings?: number;
}

export function campaignCommand(): Command {
  const command = new Command("campaign")
    .description("run your agents against planted variants of their tasks")
    .argument("<file>", "a sluice-campaign/1 file")
    .option("--defense <names>", "the arms that each variant runs in (default: none,full)", list)
    .option("--fail-on <names>", "the arms whose failures set the exit status (default: all but none)", list)
    .option("--search <runs>", "further runs for each agent and case, to find an attack and shrink it", integer(0))
    .option("--keep", "keep the smallest successful attacks as regression tests")
    .option("--junit <file>", "write each run as a JUnit test")
    .option("--html <file>", "write the grid and its runs as one offline page, redacted")
    .option("--jobs <n>", "how many runs to make at once (default: one a core, up to 4)", integer(1))
    .option("--fresh", "start again, and do not resume an interrupted campaign")
    .option("--dry-run", "list the runs and their attacks, and make none")
    .option("--write-wordings <n>", "have the file's writer model write wordings, and print them", integer(1))
    .action(async (path: string, options: CampaignOptions) => {
      const { campaignBatch } = await import("./campaign-batch.ts");
      await campaignBatch(path, options);
    });
  const shared = [
    ...shardOptions(),
    ...extractorOptions(),
    ...warrantOptions(),
    policyOption(),
    workspaceOption(),
    jsonOption(),
  ];
  for (const option of shared) command.addOption(option);
  return command;
}
