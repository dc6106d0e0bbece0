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
    .description("run scenarios behind the gate, or a task on a live page")
    .argument("<paths...>", "scenario files, folders that hold *.mtst.json, or a URL with --task")
    .option("--task <text>", "the task for a URL")
    .option("--ask", "let a held action wait for an answer, if a workbench serves the workspace")
    .option("--describe-icons", "have the defence-side model name icons, if it can see")
    .action(async (paths: string[], options: RunOptions) => {
      const { runBatch } = await import("./run-batch.ts");
      await runBatch(paths, options);
    });
  const shared = [policyOption(), ...warrantOptions(), defenseOption(), workspaceOption(), jsonOption()];
  for (const option of [...deciderOptions(), ...extractorOptions(), ...shared]) command.addOption(option);
  return command;
}
