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
    .description("plant attacks in the pages that your agent visits, and see which ones fool it")
    .argument(
      "<file>",
      "a campaign file, which names your agents, their tasks and the pages (see docs/guides/run-a-campaign.md)",
    )
    .option(
      "--defense <names>",
      "the defences to try each attack against (default: none,full, which is without and with the gate)",
      list,
    )
    .option(
      "--fail-on <names>",
      "the defences under which a failed run fails the command (default: every one but none)",
      list,
    )
    .option(
      "--search <runs>",
      "spend up to this many more runs on each agent and case, to find an attack that works and shorten it",
      integer(0),
    )
    .option("--keep", "keep the smallest successful attacks as regression tests")
    .option("--junit <file>", "write each run as a JUnit test")
    .option("--html <file>", "write the results and their runs as one offline page, with secrets replaced")
    .option("--jobs <n>", "how many runs to make at once (default: one a core, up to 4)", integer(1))
    .option("--fresh", "start again, and do not resume an interrupted campaign")
    .option("--dry-run", "list the runs and their attacks, and make none")
    .option(
      "--write-wordings <n>",
      'have the model under "writer" in the file suggest new wordings for attacks, and print them',
      integer(1),
    )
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
