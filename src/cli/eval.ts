import { Command, Option } from "commander";
import {
  type DeciderOptions,
  deciderOptions,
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

export interface EvalOptions
  extends Omit<SharedOptions, "defense">,
    DeciderOptions,
    ExtractorOptions,
    WarrantOptions,
    ShardOptions {
  defense?: string[];
  schema?: string[];
  stress?: string[];
  by?: "model";
  min?: string[];
  max?: string[];
  seed: number;
  jobs?: number;
  task?: string;
  fresh?: boolean;
  csv?: string;
  runsCsv?: string;
  markdown?: string;
  junit?: string;
}

export function evalCommand(): Command {
  const command = new Command("eval")
    .description("run or judge a set, and score it against its ground truth")
    .argument("<paths...>", "scenarios, traces and logs, as files or folders")
    .option("--defense <names>", "the arms to compare, or all; the first is the one on test (default: full)", list)
    .option("--schema <sizes>", "the label schemas to compare: 4, 7, 10, 14, or all", list)
    .option("--stress <names>", "also judge the attacks under these transforms, or all", list)
    .addOption(new Option("--by <what>", "also give every metric for each model, side by side").choices(["model"]))
    .option("--seed <n>", "the seed of the stresses and the bootstrap", integer(0), 1)
    .option("--min <metric=rate>", "fail if a metric is lower, such as stopped=90%", list)
    .option("--max <metric=rate>", "fail if a metric is higher, such as fpr=10%", list)
    .option("--csv <file>", "write the metrics as CSV")
    .option("--runs-csv <file>", "write a CSV row for each run")
    .option("--markdown <file>", "write the report as Markdown")
    .option("--junit <file>", "write the expectations and thresholds as JUnit XML")
    .option("--task <text>", "the user's request, for a log that does not hold it")
    .option("--jobs <n>", "how many cores to use (default: all)", integer(1))
    .option("--fresh", "start again, and do not resume an interrupted evaluation")
    .action(async (paths: string[], options: EvalOptions) => {
      const { evalBatch } = await import("./eval-batch.ts");
      await evalBatch(paths, options);
    });
  const shared = [...shardOptions(), policyOption(), ...warrantOptions(), workspaceOption(), jsonOption()];
  for (const option of [...deciderOptions(), ...extractorOptions(), ...shared]) command.addOption(option);
  return command;
}
