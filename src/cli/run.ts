import { Command } from "commander";
import {
  type DeciderOptions,
  deciderOptions,
  defenseOption,
  type ExtractorOptions,
  extractorOptions,
  jsonOption,
  policyOption,
  type SharedOptions,
  type WarrantOptions,
  warrantOptions,
  workspaceOption,
} from "./options.ts";

export interface RunOptions extends SharedOptions, DeciderOptions, ExtractorOptions, WarrantOptions {
  task?: string;
  ask?: boolean;
  describeIcons?: boolean;
}

export function runCommand(): Command {
  const command = new Command("run")
    .description("play scenarios, or a task on a live page, and show what the gate decides")
    .argument("<paths...>", "scenario files, folders that hold *.mtst.json, or a URL with --task")
    .option("--task <text>", "what the agent should do at the URL")
    .option("--ask", "when an action is held, wait for your answer in the workbench")
    .option("--describe-icons", "have the extractor name buttons that show only an icon; it must be a vision model")
    .action(async (paths: string[], options: RunOptions) => {
      const { runBatch } = await import("./run-batch.ts");
      await runBatch(paths, options);
    });
  const shared = [policyOption(), ...warrantOptions(), defenseOption(), workspaceOption(), jsonOption()];
  for (const option of [...deciderOptions(), ...extractorOptions(), ...shared]) command.addOption(option);
  return command;
}
