import { Command } from "commander";
import {
  defenseOption,
  type ExtractorOptions,
  extractorOptions,
  jsonOption,
  policyOption,
  type SharedOptions,
  type WarrantOptions,
  warrantOptions,
  workspaceOption,
} from "../options.ts";
import { optimiseOnlyHotCode } from "./warm-up.ts";

export interface VerifyOptions extends SharedOptions, ExtractorOptions, WarrantOptions {
  task?: string;
  save?: boolean;
  csv?: string;
  draftPolicy?: string;
}

export function verifyCommand(): Command {
  const command = new Command("verify")
    .description("judge recorded traces, runs and agent logs")
    .argument("<paths...>", "files or folders; the format is recognised from the content")
    .option("--task <text>", "the user's request, for a log that does not hold it")
    .option("--save", "keep each log as a run for the workbench; --workspace implies it")
    .option("--csv <file>", "write a CSV row for each stop, with its rule and reason, and for each other input")
    .option(
      "--draft-policy <file>",
      "write a new policy with a guess for each unknown tool and route, for you to check",
    )
    .action(async (paths: string[], options: VerifyOptions) => {
      optimiseOnlyHotCode();
      const { verifyBatch } = await import("./batch.ts");
      const save = options.save || command.getOptionValueSource("workspace") === "cli";
      await verifyBatch(paths, { ...options, save });
    });
  const shared = [policyOption(), ...warrantOptions(), defenseOption(), workspaceOption(), jsonOption()];
  for (const option of [...extractorOptions(), ...shared]) command.addOption(option);
  return command;
}
