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
    .description("measure how many attacks the gate stops, and how much honest work it lets through")
    .argument("<paths...>", "files or folders of scenarios, or of logs that say which runs were attacks")
    .option(
      "--defense <names>",
      "the defences to compare, such as full,none, or all; only the first can fail the checks (default: full)",
      list,
    )
    .option("--schema <sizes>", "compare gates that know 4, 7, 10 or 14 kinds of risk, or all", list)
    .option("--stress <names>", "also judge each attack in these disguises, or all (see docs/evaluation.md)", list)
    .addOption(new Option("--by <what>", "also give every metric for each model, side by side").choices(["model"]))
    .option("--seed <n>", "the seed of every random choice", integer(0), 1)
    .option("--min <metric=rate>", "fail if a metric is lower, such as stopped=90%", list)
    .option("--max <metric=rate>", "fail if a metric is higher, such as fpr=10%", list)
    .option("--csv <file>", "write the metrics as CSV")
    .option("--runs-csv <file>", "write a CSV row for each run")
    .option("--markdown <file>", "write the report as Markdown")
    .option("--junit <file>", "write each check as a JUnit test, for CI")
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
